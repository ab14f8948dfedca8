//! Built-ins that have nothing to do with worlds.

use super::{Call, Outcome};
use crate::diagnostic::Code;
use crate::engine::Direction;
use crate::interpreter::host::Failure;
use crate::interpreter::value::Value;
use crate::random::Random;

pub fn directions(_: &mut Call) -> Outcome {
    Ok(Value::list(Direction::ALL.map(Value::Direction).into()))
}

pub fn random(call: &mut Call) -> Outcome {
    let (low, high) = (call.integer(0)?, call.integer(1)?);
    if low > high {
        return Err(call
            .context
            .error(
                Code::OutOfRange,
                "`random` has nothing to choose from",
                format!("{low} is more than {high}"),
            )
            .help("The lower end comes first.")
            .into());
    }
    Ok(Value::Integer(call.random.between(low, high)))
}

pub fn seed(call: &mut Call) -> Outcome {
    *call.random = Random::new(call.integer(0)?);
    Ok(Value::Nothing)
}

pub fn len(call: &mut Call) -> Outcome {
    match &call.arguments[0] {
        Value::List(list) => Ok(Value::count(list.items().len())),
        Value::Text(text) => Ok(Value::count(text.length())),
        other => Err(call.wrong_type("a list or a string", other)),
    }
}

pub fn extreme(call: &mut Call, pick: fn(i64, i64) -> i64) -> Outcome {
    let values = match call.arguments {
        [Value::List(list)] => list.items(),
        [other] => return Err(call.wrong_type("a list, if it is the only one", other)),
        several => several,
    };
    let mut best = None;
    for value in values {
        let Value::Integer(number) = *value else {
            return Err(call.wrong_type("an integer", value));
        };
        best = Some(best.map_or(number, |best| pick(best, number)));
    }
    best.map(Value::Integer).ok_or_else(|| {
        call.context
            .error(
                Code::OutOfRange,
                format!("`{}` has nothing to choose from", call.name),
                "the list is empty",
            )
            .into()
    })
}

pub fn abs(call: &mut Call) -> Outcome {
    let number = call.integer(0)?;
    number
        .checked_abs()
        .map(Value::Integer)
        .ok_or_else(|| call.context.overflow(format!("abs({number})")))
}

pub fn str(call: &mut Call) -> Outcome {
    let mut text = String::new();
    call.arguments[0].write_bare(&mut |part| {
        call.context.cancel.check()?;
        call.context.reserve(text.len() + part.len())?;
        text += part;
        Ok::<(), Failure>(())
    })?;
    text.shrink_to_fit();
    Ok(Value::text(text))
}
