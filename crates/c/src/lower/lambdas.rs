//! Lambdas, and the result of any function that leaves it to `auto`.

use std::rc::Rc;

use super::Lowering;
use super::declarations::What;
use super::emit::Deduction;
use super::lookup::Want;
use super::types::Type;
use super::values::Value;
use crate::code::Register;
use crate::syntax::tree::{Function, Name, Unreadable};

impl Lowering<'_> {
    /// One that uses no variable of the function around it is a plain function. No other is modelled.
    pub(super) fn lambda(&mut self, function: &Rc<Function>, code: &Unreadable) -> Value {
        let parameters = &function.signature.parameters;
        let is_captured = |name: &Name| {
            parameters.iter().all(|it| it.name.as_ref() != Some(name))
                && self.find_local(name, Want::Value).is_some()
        };
        if self.body.this.is_some() || code.names.iter().any(is_captured) {
            return self.unreadable(code);
        }
        self.in_block(|this| {
            let what = What::Function(function.clone(), [].into());
            let id = this.add_declaration(function.path.name(), what, None);
            this.function_value(&[id], &function.path)
        })
    }

    /// The type of what the body first returns. To find that, it is lowered once for nothing.
    pub(super) fn deduced_result(&mut self, function: &Function, parameters: &[Type]) -> Type {
        self.unevaluated(|this| {
            this.body.deduction = Deduction::Wanted;
            this.body.this = this.home.record.map(|_| Register::ZERO);
            this.in_block(|this| {
                for (written, &of_type) in function.signature.parameters.iter().zip(parameters) {
                    let variable = match of_type {
                        Type::Reference(target) => this.local(this.types[target]),
                        _ => this.local(of_type),
                    };
                    if let Some(name) = &written.name {
                        this.declare_local(name, variable);
                    }
                }
                let statements = this.parser.body(function);
                statements.iter().for_each(|it| this.statement(it));
            });
            match this.body.deduction {
                Deduction::Found(of_type) => this.types.decayed(of_type),
                _ => Type::Unknown,
            }
        })
    }
}
