//! Built-ins on numbers and directions.

use super::{Call, Outcome, Wanted};
use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::puzzle::engine::Direction;
use crate::script::interpreter::value::Value;

pub fn directions(_: &mut Call) -> Outcome {
    Ok(Value::list(Direction::ALL.map(Value::Direction).into()))
}

pub fn random(call: &mut Call) -> Outcome {
    let low = call.integer(0)?;
    let high = call.integer(1)?;
    if low > high {
        let title = say!("`random` has nothing to choose from");
        let label = say!("{low} is more than {high}", low, high);
        let report = call.context.error(Code::OutOfRange, title, label);
        return Err(report.help(say!("The lower end comes first.")).into());
    }
    Ok(Value::Integer(call.chooser.number(low, high)))
}

pub fn seed(call: &mut Call) -> Outcome {
    call.chooser.seed(call.integer(0)?);
    Ok(Value::Nothing)
}

pub fn extreme(call: &mut Call, pick: fn(i64, i64) -> i64) -> Outcome {
    let values = match &*call.arguments {
        [Value::List(list)] => list.items(),
        [other] => return Err(call.wrong_type(Wanted::LoneList, other)),
        several => several,
    };
    let mut best = None;
    for value in values {
        let Value::Integer(number) = *value else {
            return Err(call.wrong_type(Wanted::Integer, value));
        };
        best = Some(best.map_or(number, |best| pick(best, number)));
    }
    best.map(Value::Integer).ok_or_else(|| {
        let title = say!("`{name}` has nothing to choose from", name = call.name);
        call.context.error(Code::OutOfRange, title, say!("the list is empty")).into()
    })
}

pub fn abs(call: &mut Call) -> Outcome {
    let number = call.integer(0)?;
    number
        .checked_abs()
        .map(Value::Integer)
        .ok_or_else(|| call.context.overflow(format!("abs({number})")))
}
