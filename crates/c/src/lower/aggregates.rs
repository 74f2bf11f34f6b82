//! Giving a new object its value, and in particular arrays and structures from braced lists.

use super::Lowering;
use super::types::Type;
use super::values::{Argument, Designator, Items, Value};
use crate::code::Register;
use crate::syntax::tree::Initializer;

impl Lowering<'_> {
    pub(super) fn initialize_as_written(
        &mut self,
        target: Value,
        initializer: &Initializer,
    ) -> Value {
        match initializer {
            Initializer::Value(value) => {
                let argument = self.passed(value);
                self.initialize(target, Some(argument))
            }
            Initializer::Arguments(written) => {
                let arguments = self.all_passed(written);
                self.construct(target, arguments);
                target
            }
        }
    }

    /// Gives the target back, with the length that a list has given it.
    pub(super) fn initialize(&mut self, target: Value, argument: Option<Argument>) -> Value {
        let done = self.nested(|this| this.initialize_here(target, argument, false));
        done.unwrap_or(target)
    }

    /// For a type that fits a register.
    pub(super) fn scalar(&mut self, mut argument: Argument, to: Type) -> Register {
        loop {
            argument = match argument {
                Argument::Value(value) => return self.convert(value, to),
                Argument::List(items) if items.len() > 1 => return self.unmodelled(),
                Argument::List(mut items) => match items.pop_front() {
                    Some((_, only)) => only,
                    None => return Register::ZERO,
                },
            }
        }
    }

    fn initialize_here(
        &mut self,
        mut target: Value,
        argument: Option<Argument>,
        is_zeroed: bool,
    ) -> Value {
        let Some(mut argument) = argument else {
            self.construct_by_default(target);
            return target;
        };
        if let Argument::List(items) = &argument
            && let (1, Some((designators, Argument::Value(only)))) = (items.len(), items.front())
            && designators.is_empty()
            && self.takes_whole(target.of_type, *only)
        {
            argument = Argument::Value(*only);
        }
        let mut length = 0;
        match (target.of_type, argument) {
            (Type::Reference(referent), argument) => {
                let address = self.bind_reference(argument, self.types[referent]);
                self.store(target, address);
            }
            (Type::Record(class), Argument::List(items)) if !self.is_aggregate(target.of_type) => {
                self.construct_from_list(target, class, items);
            }
            (Type::Record(_) | Type::Array(..), Argument::List(mut items)) => {
                if !is_zeroed {
                    self.zero(target);
                }
                // The elements of a list may have no constructor without arguments.
                if !matches!(target.of_type, Type::Array(_, Some(count)) if count as usize == items.len())
                {
                    self.construct_by_default(target);
                }
                let has_length = !matches!(target.of_type, Type::Array(_, None));
                length = self.fill(
                    target,
                    &mut items,
                    true,
                    has_length || self.body.this.is_none() && !self.body.exits.is_in_statement,
                );
            }
            (Type::Record(_), argument) => self.construct(target, vec![argument]),
            (Type::Array(_, own), Argument::Value(value)) => match value.of_type {
                Type::Array(_, Some(given)) if self.takes_whole(target.of_type, value) => {
                    length = given;
                    let size = self
                        .size(value.of_type)
                        .min(own.map_or(u32::MAX, |_| self.size(target.of_type)));
                    self.zero(target);
                    self.copy_bytes(target, value, size);
                }
                _ => self.make_unknown(target),
            },
            (of_type, argument) => {
                let register = self.scalar(argument, of_type);
                self.store(target, register);
            }
        }
        if let Type::Array(element, None) = target.of_type {
            target.of_type = Type::Array(element, Some(length));
        }
        target
    }

    /// Whether a value is for all of an array or record, and not for its first part.
    fn takes_whole(&mut self, of_type: Type, value: Value) -> bool {
        match (of_type, value.of_type) {
            (Type::Array(..), Type::Array(..)) => {
                self.types.is_text(of_type) && self.types.is_text(value.of_type)
            }
            _ => self.as_base(value, of_type).is_some(),
        }
    }

    fn is_aggregate(&self, of_type: Type) -> bool {
        match of_type {
            Type::Record(class) => {
                self.constructors(class).is_empty() && self.listed_type(of_type).is_none()
            }
            _ => of_type.is_compound(),
        }
    }

    /// Takes items for the parts of an aggregate, and gives how many parts it has filled. Where
    /// its braces are left out, it takes only as many as it needs.
    fn fill(&mut self, target: Value, items: &mut Items, is_braced: bool, is_zeroed: bool) -> u32 {
        let is_union = target
            .of_type
            .record()
            .is_some_and(|it| self.records[it].syntax.is_union);
        let (mut index, mut count) = (0, 0);
        while let Some((designators, _)) =
            items.front_mut().filter(|_| self.steps.spend(1).is_some())
        {
            let mut last = index;
            if let Some(designator) = designators.front().cloned() {
                if !is_braced && count > 0 {
                    break;
                }
                let Some((first, end, is_reached)) = self.designated(target.of_type, &designator)
                else {
                    self.make_unknown(target);
                    items.clear();
                    break;
                };
                (index, last) = (first, end);
                designators.drain(..usize::from(is_reached));
            }
            let Some(part) = self.nth_part(target, index) else {
                match is_braced {
                    true => drop(items.pop_front()),
                    false => break,
                }
                continue;
            };
            let remaining = items.len();
            self.nested(|this| this.fill_part(part, items, is_zeroed));
            // An empty part takes nothing, and there may be no end of them.
            items.drain(
                ..usize::from(
                    is_braced && items.len() == remaining && target.of_type.record().is_none(),
                ),
            );
            for other in (index..last)
                .map_while(|it| self.nth_part(target, it + 1))
                .collect::<Vec<_>>()
            {
                self.copy_object(other, part);
            }
            count = count.max(last.saturating_add(1));
            index = if is_union {
                u32::MAX
            } else {
                last.saturating_add(1)
            };
        }
        count
    }

    fn fill_part(&mut self, part: Value, items: &mut Items, is_zeroed: bool) {
        let is_whole = match &items[0] {
            (designators, _) if !designators.is_empty() => !part.of_type.is_compound(),
            (_, Argument::Value(value)) => {
                !self.is_aggregate(part.of_type) || self.takes_whole(part.of_type, *value)
            }
            (_, Argument::List(_)) => true,
        };
        if is_whole {
            self.initialize_here(part, items.pop_front().map(|item| item.1), is_zeroed);
        } else {
            if !is_zeroed {
                self.zero(part);
            }
            self.fill(part, items, false, true);
        }
    }

    /// The first and last part, and false if the member lies deeper, in a part without a name.
    fn designated(&mut self, of_type: Type, designator: &Designator) -> Option<(u32, u32, bool)> {
        match (of_type, designator) {
            (Type::Array(..), &Designator::Indexes(first, last)) => {
                Some((first, last.max(first), true))
            }
            (Type::Record(class), Designator::Member(name)) => (0..)
                .zip(&self.layout(class).fields)
                .find_map(|(index, field)| {
                    let inner = field.of_type.record().filter(|_| field.name.is_empty());
                    let has_it = field.name == *name
                        || inner.is_some_and(|it| self.field(it, name).is_some());
                    has_it.then_some((index, index, inner.is_none()))
                }),
            _ => None,
        }
    }

    fn nth_part(&mut self, whole: Value, index: u32) -> Option<Value> {
        self.steps.spend(1)?;
        let part = match whole.of_type {
            Type::Record(class) => {
                let layout = self.layout(class);
                let field = layout.fields.get(index as usize)?;
                whole.part(field.of_type, field.offset, field.bits)
            }
            Type::Array(element, length) if length.is_none_or(|length| index < length) => {
                let element = self.types[element];
                whole.part(element, self.size(element).checked_mul(index)?, None)
            }
            _ => return None,
        };
        Some(part.with_place(|place| place.is_temporary = false))
    }
}
