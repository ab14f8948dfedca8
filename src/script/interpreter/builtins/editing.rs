//! Assigning to a cell of the current world, as in `basket(1, 2) = 5`.

use super::{Call, current};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, say};
use crate::puzzle::engine::{Basket, Position, World};
use crate::puzzle::rows::too_much_water;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::value::{Placed, Value};

/// The call's arguments say which cell. A cave may be left floating.
pub type Setter = fn(&mut Call, &Value) -> Result<(), Failure>;

pub fn mineral(call: &mut Call, value: &Value) -> Result<(), Failure> {
    let position = current::cave_position(call)?;
    let is_mineral = truth(call, value, Phrase("a cave's cell must be `true` or `false`"))?;
    if let Some(Placed { world: World::Cave(cave), .. }) = call.world {
        cave.set_mineral(position, is_mineral);
    }
    Ok(())
}

pub fn basket(call: &mut Call, value: &Value) -> Result<(), Failure> {
    let position = current::field_position(call)?;
    let water = amount(call, value, |amount| say!("this would make it {amount}", amount))?;
    change_basket(call, position, |basket| Basket { water, ..basket });
    Ok(())
}

pub fn cloud(call: &mut Call, value: &Value) -> Result<(), Failure> {
    let position = current::field_position(call)?;
    let cloud = truth(call, value, Phrase("a cloud must be `true` or `false`"))?;
    change_basket(call, position, |basket| Basket { cloud, ..basket });
    Ok(())
}

fn change_basket(call: &mut Call, position: Position, change: impl FnOnce(Basket) -> Basket) {
    if let Some(Placed { world: World::Rain(field), .. }) = call.world {
        field.set_basket(position, change(field.basket(position)));
    }
}

fn truth(call: &Call, value: &Value, title: Phrase) -> Result<bool, Failure> {
    match value {
        Value::Boolean(truth) => Ok(*truth),
        other => Err(call.context.wrong_type(title, other)),
    }
}

/// `value` as water for a basket. `label` words the report's label if the amount is out of range.
pub fn amount(call: &Call, value: &Value, label: impl Fn(i64) -> String) -> Result<u64, Failure> {
    let amount = call.context.integer(value, Phrase("an amount of water must be an integer"))?;
    let report = match u64::try_from(amount) {
        Ok(amount) if amount <= limits::BASKET => return Ok(amount),
        Ok(_) => too_much_water(),
        Err(_) => Diagnostic::error(Code::BadCell, say!("a basket cannot hold less than 0")),
    };
    Err(report.label(call.context.site.whole, label(amount)).into())
}
