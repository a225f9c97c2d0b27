//! A signature as a schema, and arguments as an instance of it.

use super::{Signature, Type, Value};
use crate::schema::{self, Axis, AxisId, AxisRole, Expr, Instance, Scalar, Schema, Slot, Variable};

impl Signature {
    /// Every list has a length of its own, and counts from 0.
    pub fn schema(&self) -> Schema {
        let mut schema = Schema::default();
        for parameter in &self.parameters {
            let (mut kind, mut axes) = (&parameter.kind, Vec::new());
            let scalar = loop {
                kind = match kind {
                    Type::Int | Type::Void => break Scalar::Int,
                    Type::Tree | Type::List => &Type::Int,
                    Type::Long => break Scalar::Long,
                    Type::Double => break Scalar::Double { places: None },
                    Type::Bool => break Scalar::Bool,
                    Type::Char => break Scalar::Char,
                    Type::String => &Type::Char,
                    Type::Array(element) => element,
                };
                let (parent, first) = (axes.last().copied(), Expr::integer(0));
                axes.push(schema.axes.len());
                schema.axes.push(Axis {
                    parent,
                    role: AxisRole::Rows,
                    first,
                    length: None,
                    presence: None,
                });
            };
            schema.variables.push(Variable {
                name: parameter.name.clone(),
                scalar,
                axes,
                presence: None,
            });
        }
        schema
    }

    pub fn arguments(&self, schema: &Schema, instance: &Instance) -> Vec<Value> {
        let argument = |(id, variable): (usize, &Variable)| {
            value_at(
                instance,
                instance.column(Slot::Value(id)),
                &variable.axes,
                0,
                &self.parameters[id].kind,
            )
        };
        schema.variables.iter().enumerate().map(argument).collect()
    }
}

pub fn instance_of(schema: &Schema, arguments: &[Value]) -> Instance {
    let mut instance = Instance::new(schema);
    for (id, (variable, value)) in schema.variables.iter().zip(arguments).enumerate() {
        add(&mut instance, Slot::Value(id), &variable.axes, value);
    }
    instance
}

fn add(instance: &mut Instance, slot: Slot, axes: &[AxisId], value: &Value) {
    match value {
        Value::Integer(number) => instance.column_mut(slot).push(*number),
        Value::Double(number) => instance.column_mut(slot).push(number.to_bits() as i64),
        Value::Null => instance.column_mut(slot).push(0),
        Value::Bool(truth) => instance.column_mut(slot).push((*truth).into()),
        Value::Char(character) => instance.column_mut(slot).push(*character as i64),
        Value::String(text) => {
            instance.push_list(axes[0], text.chars().count(), None);
            instance.column_mut(slot).extend(text.chars().map(|character| character as i64));
        }
        Value::Array(items) => {
            instance.push_list(axes[0], items.len(), None);
            items.iter().for_each(|item| add(instance, slot, &axes[1..], item));
        }
    }
}

fn value_at(
    instance: &Instance,
    column: &[i64],
    axes: &[AxisId],
    row: usize,
    kind: &Type,
) -> Value {
    let rows = || instance.list(axes[0], row).unwrap_or_default();
    match kind {
        Type::Int | Type::Long => Value::Integer(column[row]),
        Type::Double => Value::Double(f64::from_bits(column[row] as u64)),
        Type::Bool => Value::Bool(column[row] != 0),
        Type::Void => Value::Null,
        Type::Tree | Type::List => value_at(instance, column, axes, row, &Type::Int.array()),
        Type::Char => Value::Char(schema::character(column[row])),
        Type::String => Value::String(schema::text(&column[rows()])),
        Type::Array(element) => Value::Array(
            rows().map(|row| value_at(instance, column, &axes[1..], row, element)).collect(),
        ),
    }
}
