//! Every instruction that the hot loop left undone.

use super::{Machine, compare, operators};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::{Phrase, counted, grouped, say};
use crate::script::interpreter::builtins::{self, Builtin, Call};
use crate::script::interpreter::choices::Chooser;
use crate::script::interpreter::context::found;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::items;
use crate::script::interpreter::program::{Address, Binary, Op, Registers, Slot, Small};
use crate::script::interpreter::value::{Editable, Lazy, Map, MapEdit, Value};
use crate::script::syntax::tree::{Arithmetic, Comparison};

impl<'a> Machine<'a> {
    /// `self.next` is already past `op`.
    pub fn execute(&mut self, op: Op) -> Result<(), Failure> {
        match op {
            Op::Add(operands) => self.arithmetic(Arithmetic::Add, operands)?,
            Op::Subtract(operands) => self.arithmetic(Arithmetic::Subtract, operands)?,
            Op::Multiply(operands) => self.arithmetic(Arithmetic::Multiply, operands)?,
            Op::Divide(operands) => self.arithmetic(Arithmetic::Divide, operands)?,
            Op::Remainder(operands) => self.arithmetic(Arithmetic::Remainder, operands)?,
            Op::AddSmall(operands) => self.small_arithmetic(Arithmetic::Add, operands)?,
            Op::SubtractSmall(operands) => self.small_arithmetic(Arithmetic::Subtract, operands)?,
            Op::RemainderSmall(operands) => {
                self.small_arithmetic(Arithmetic::Remainder, operands)?
            }
            Op::Negate { into, from } => {
                let value = self.fetch(from)?;
                let number = self
                    .context
                    .integer(&value, Phrase("the value after `-` must be an integer"))?;
                let negated = number
                    .checked_neg()
                    .ok_or_else(|| self.context.overflow(format!("-({number})")))?;
                self.put(into, Value::Integer(negated));
            }
            Op::Index(Binary { into, left, right }) => {
                let within = self.fetch(left)?;
                let index = self.fetch(right)?;
                self.put(into, items::index(&within, &index, &self.context)?);
            }
            Op::NewList { into, items } => {
                let items = self.take_items(items)?;
                self.put(into, Value::list(items));
            }
            Op::NewMap { into, items } => self.new_map(into, items)?,
            Op::Unpack { list, into } => self.unpack(list, into)?,
            Op::Edit { builtin, operator, first } => self.edit(builtin, operator, first)?,
            Op::Release { operand, index } => self.release(operand, index)?,
            Op::Forall { count, target } => self.forall(count, target)?,
            Op::NextRound => self.next_round()?,
            Op::EndForall => self.end_forall()?,
            Op::Statement { .. } => self.begin_statement(),
            Op::Returning(value) => self.note_return(value),
            Op::Push { list, item } => {
                let item = self.fetch(item)?;
                self.change(list, |this, list| operators::push(list, item, &mut this.context))?;
            }
            Op::Store { list, index, value } => {
                let index = self.fetch(index)?;
                let value = self.fetch(value)?;
                self.change(list, |this, list| {
                    operators::update(list, &[index], None, value, &mut this.context)
                })?;
            }
            Op::Update { operator, depth, list, first, value } => {
                let value = self.fetch(value)?;
                let indexes = Registers { first, count: depth.into() }.indexes(self.base);
                self.change(list, |this, list| {
                    let indexes = &this.state.slots[indexes];
                    operators::update(list, indexes, operator, value, &mut this.context)
                })?;
            }
            Op::NeedInteger(slot) => {
                let value = self.fetch(slot)?;
                self.context
                    .integer(&value, Phrase("a loop's count or bound must be an integer"))?;
            }
            Op::Branch { test, left, right, target } => {
                let left = self.fetch(left)?;
                let right = self.fetch(right)?;
                let holds = compare::holds(test.comparison, &left, &right, &self.context)?;
                self.jump_if(holds == test.wanted, target);
            }
            Op::BranchSmall { test, left, right, target } => {
                let left = self.fetch(left)?;
                let right = Value::Integer(right.into());
                let holds = compare::holds(test.comparison, &left, &right, &self.context)?;
                self.jump_if(holds == test.wanted, target);
            }
            // The hot loop stops at this only if it is given no integer, which is an error.
            Op::BranchOnRemainder { left, divisor, .. } => {
                let divisor = Value::Integer(divisor.into());
                operators::apply(
                    Arithmetic::Remainder,
                    &mut self.fetch(left)?,
                    &divisor,
                    &mut self.context,
                )?;
            }
            Op::BranchIn { wanted, item, within, target } => {
                let item = self.fetch(item)?;
                let within = self.fetch(within)?;
                let holds = compare::holds(Comparison::In, &item, &within, &self.context)?;
                self.jump_if(holds == wanted, target);
            }
            Op::BranchOn { wanted, value, target } => {
                let value = self.fetch(value)?;
                self.jump_if(self.context.boolean(&value)? == wanted, target);
            }
            Op::BranchOnItem { wanted, list, index, target } => {
                let item = items::index(&self.fetch(list)?, &self.fetch(index)?, &self.context)?;
                self.jump_if(self.context.boolean(&item)? == wanted, target);
            }
            Op::RangeStart { .. } => {
                let title = say!("a loop cannot step by 0");
                let label = say!("it would never end");
                return Err(self.context.error(Code::OutOfRange, title, label).into());
            }
            Op::EachNext { first, target } => self.each_next(first, target)?,
            Op::Call { function, arguments, .. } => self.prepare_call(function, arguments)?,
            Op::CallBuiltin { needs_value, builtin, arguments } => {
                self.call_builtin(builtin, arguments, Slot::local(arguments.first), needs_value)?
            }
            Op::Query { builtin, into } => {
                self.call_builtin(builtin, Registers { first: 0, count: 0 }, into, true)?
            }
            Op::ReturnNothing { live } => self.return_nothing(live)?,
            Op::Use(world) => self.make_current(world)?,
            Op::With { world, earlier } => self.with(world, earlier)?,
            Op::PutBack { earlier } => self.put_back(earlier)?,
            Op::Throw { explains, side, height } => {
                let step = self.throw_of(side, height)?;
                self.take_step(step, explains)?
            }
            Op::Move { explains, direction, distance } => {
                let step = self.move_of(direction, distance)?;
                self.take_step(step, explains)?
            }
            Op::Draw => self.draw()?,
            Op::Print { first, count } => self.print(first, count)?,
            Op::Show(value) => self.show(value)?,
            Op::LastShown(into) => self.last_shown(into)?,
            Op::CheckTrue { value, target } => self.check_true(value, target)?,
            Op::Check { comparison, left, right, target } => {
                self.check(comparison, left, right, target)?
            }
            Op::CheckWorld { with_clouds, expected, target } => {
                self.check_world(expected, with_clouds, target)?
            }
            Op::Fail { why } => self.fail(why)?,
            // The hot loop stops at these only if the variable has no value.
            Op::Copy { from: slot, .. } | Op::Declared(slot) | Op::Return { value: slot, .. } => {
                return Err(self.undeclared(slot));
            }
            // It stops at these only if the run was cancelled. It no longer is, so they run again.
            Op::Jump { .. } | Op::RangeNext { .. } | Op::RepeatNext { .. } => self.next -= 1,
            // The hot loop always carries out a `Clear`, and a `Pause` has nothing to do.
            Op::Clear(_) | Op::Pause => {}
        }
        Ok(())
    }

    fn take_items(&mut self, registers: Registers) -> Result<Vec<Value>, Failure> {
        let slots = &mut self.state.slots[registers.indexes(self.base)];
        let items: Vec<_> = slots.iter_mut().map(std::mem::take).collect();
        items.iter().try_for_each(|item| self.context.check_nesting(item, 1))?;
        Ok(items)
    }

    /// Of two equal keys, the later gives the value.
    fn new_map(&mut self, into: Slot, items: Registers) -> Result<(), Failure> {
        let mut map = Map::default();
        let mut items = self.take_items(items)?.into_iter();
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            map.apply(MapEdit::Insert(key, value), self.context.cancel)?;
        }
        self.put(into, Value::Map(Lazy::new(map)));
        Ok(())
    }

    fn unpack(&mut self, list: Slot, into: Registers) -> Result<(), Failure> {
        let list = self.fetch(list)?;
        let Value::List(items) = &list else {
            let title = say!("only a list can be unpacked");
            return Err(self.context.error_at_whole(Code::WrongType, title, found(&list)).into());
        };
        if items.items().len() != into.count as usize {
            let title = say!(
                "{items} cannot be unpacked into {names}",
                items = counted(items.items().len(), "item"),
                names = counted(into.count, "name")
            );
            return Err(self.context.error_at_whole(Code::OutOfRange, title, found(&list)).into());
        }
        self.state.slots[into.indexes(self.base)].clone_from_slice(items.items());
        Ok(())
    }

    fn jump_if(&mut self, taken: bool, target: Address) {
        if taken {
            self.next = target as usize;
        }
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        Binary { into, left, right }: Binary,
    ) -> Result<(), Failure> {
        let right = self.fetch(right)?;
        self.combine(operator, into, left, &right)
    }

    fn small_arithmetic(
        &mut self,
        operator: Arithmetic,
        Small { into, left, right }: Small,
    ) -> Result<(), Failure> {
        self.combine(operator, into, left, &Value::Integer(right.into()))
    }

    fn combine(
        &mut self,
        operator: Arithmetic,
        into: Slot,
        left: Slot,
        right: &Value,
    ) -> Result<(), Failure> {
        let mut value = self.fetch(left)?;
        if !value.is_plain() && value.is_same(&self.state.slots[into.index(self.base)]) {
            // As its only holder, the variable in `s = s + t` can add to the string in place.
            drop(value);
            return self.change(into, |this, value| {
                operators::apply(operator, value, right, &mut this.context)
            });
        }
        operators::apply(operator, &mut value, right, &mut self.context)?;
        self.put(into, value);
        Ok(())
    }

    /// In a string, the position counts bytes.
    fn each_next(&mut self, first: u32, body: Address) -> Result<(), Failure> {
        let registers = &mut self.state.slots[Registers { first, count: 3 }.indexes(self.base)];
        if let [items, Value::Integer(position), variable] = registers {
            let next = match &*items {
                Value::List(list) => {
                    list.items().get(*position as usize).map(|item| (item.clone(), 1))
                }
                Value::Text(text) => text.as_str()[*position as usize..]
                    .chars()
                    .next()
                    .map(|c| (Value::text(c.into()), c.len_utf8())),
                Value::Map(map) => map
                    .next_key(*position as usize)
                    .map(|(key, next)| (key.clone(), next - *position as usize)),
                other => {
                    let title = say!("what `for` goes through must be a list, a map or a string");
                    let report = self.context.error(Code::WrongType, title, found(other));
                    return Err(report.help(say!("To count, write `for i in 1 to n`.")).into());
                }
            };
            if let Some((item, length)) = next {
                *variable = item;
                *position += length as i64;
                self.next = body as usize;
            }
        }
        Ok(())
    }

    /// Removes whatever kept the hot loop from making the call, and has it try again.
    fn prepare_call(&mut self, function: u32, arguments: Registers) -> Result<(), Failure> {
        let function = self.state.functions.all()[function as usize];
        // Only the REPL can change a function under its callers.
        if function.arity != arguments.count {
            let name = self.context.sources.slice(function.name);
            let call = self.context.site.whole;
            return Err(function
                .signature()
                .wrong_argument_count(name, arguments.count, call)
                .into());
        }
        if self.run.calls.len() >= limits::CALL_DEPTH {
            let title = say!(
                "calls are nested deeper than the limit of {limit}",
                limit = grouped(limits::CALL_DEPTH)
            );
            return Err(self
                .context
                .error(Code::CallLimit, title, say!("one call too many"))
                .help(say!("Check that the recursion has a case that stops it."))
                .into());
        }
        self.next -= 1;
        self.make_room(self.base + (arguments.first + function.registers) as usize)
    }

    fn return_nothing(&mut self, live: u32) -> Result<(), Failure> {
        self.state.slots[Registers { first: 0, count: live.max(1) }.indexes(self.base)]
            .fill(Value::Nothing);
        let Some(caller) = self.run.calls.pop() else { return Ok(()) };
        let call = caller.call as usize;
        let end = self.context.site.whole;
        self.next = call + 1;
        self.base -= caller.distance as usize;
        if matches!(self.program.code[call], Op::Call { needs_value: true, .. }) {
            self.context.site = &self.program.sites[call];
            return Err(self
                .no_value()
                .label(end, say!("it ended here"))
                .help(say!("Give it a `return` with a value on every path."))
                .into());
        }
        Ok(())
    }

    fn call_builtin(
        &mut self,
        builtin: u8,
        arguments: Registers,
        into: Slot,
        needs_value: bool,
    ) -> Result<(), Failure> {
        let builtin = &builtins::ALL[usize::from(builtin)];
        self.arguments
            .extend(self.state.slots[arguments.indexes(self.base)].iter_mut().map(std::mem::take));
        let result = match builtin.is_given_a_world(self.arguments.len()) {
            true => self.call_of(builtin).ask(builtin),
            false => (builtin.run)(&mut self.call_of(builtin)),
        };
        let result = result.inspect_err(|_| self.take_back_releases(arguments))?;
        self.arguments.clear();
        if needs_value && matches!(result, Value::Nothing) {
            return Err(self.no_value().help(say!("Call it as a statement of its own.")).into());
        }
        self.put(into, result);
        Ok(())
    }

    /// A call of `builtin` with the values that are now in `self.arguments`.
    pub fn call_of(&mut self, builtin: &Builtin) -> Call<'_, 'a> {
        Call {
            name: builtin.name,
            arguments: &mut self.arguments,
            context: &mut self.context,
            world: &mut self.state.world,
            asked: None,
            chooser: Chooser { random: &mut self.state.random, tape: self.run.tape.as_mut() },
        }
    }

    fn no_value(&self) -> Diagnostic {
        let name = quoted(self.context.sources.slice(self.context.site.focus()));
        Diagnostic::error(Code::NoValue, say!("{name} returned no value", name))
            .label(self.context.site.whole, say!("a value is needed here"))
    }
}
