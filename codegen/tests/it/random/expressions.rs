//! Random expressions over some members, most of them well typed.

use super::items::{Author, ERRORS, Known};
use super::members::INTEGERS;
use serde_json::{Value, json};

/// The name and the type of each member, where `*` marks an array or an output.
pub fn types_of(members: &Value) -> Vec<(String, String)> {
    let typed = |(name, member): (&String, &Value)| {
        let is_indirect = !member["len"].is_null() || member["dir"].as_str().is_some_and(|dir| dir != "in");
        let ty = member["type"].as_str().unwrap_or_default();
        (name.clone(), format!("{}{ty}", if is_indirect { "* " } else { "" }))
    };
    members.as_object().unwrap().iter().map(typed).collect()
}

impl Author<'_> {
    pub fn rules(&mut self, members: &Value) -> Value {
        let rule = |_| (self.pick(&ERRORS), json!([self.condition(members, 2), self.condition(members, 0)]));
        (0..2).map(rule).collect()
    }

    /// A few expressions of any type.
    pub fn values_of(&mut self, members: &Value) -> Vec<String> {
        let value = |_| match self.rng.usize(..6) {
            0 => self.integer(members, 1),
            1 => self.condition(members, 0),
            2 => "null".to_owned(),
            _ => self.path(members).0,
        };
        (0..3).map(value).collect()
    }

    /// A member, or a field or an item of one, with its type.
    fn path(&mut self, members: &Value) -> (String, String) {
        let (mut path, mut ty) = self.rng.choice(types_of(members)).unwrap_or(("1".into(), "u32".into()));
        while !self.one_in(5) {
            let fields = self.structs.iter().find(|(name, _)| ty.trim_start_matches("ref ") == name);
            if let Some((field, field_type)) = fields.and_then(|(_, fields)| self.rng.choice(fields)) {
                (path, ty) = (format!("{path}.{field}"), field_type.clone());
            } else if let Some((kind @ ("*" | "ref" | "mut" | "array"), rest)) = ty.split_once(' ') {
                let item = if kind == "array" { rest.split_once(' ').unwrap().1 } else { rest }.to_owned();
                // An index with paths of its own might never end.
                let integers =
                    types_of(members).into_iter().filter(|(_, ty)| INTEGERS.contains(&ty.as_str()));
                let indices: Vec<_> =
                    integers.map(|(name, _)| name).chain(["3".into(), "0x100".into()]).collect();
                let index = if self.one_in(3) { self.pick(&indices) } else { "0".to_owned() };
                (path, ty) = (format!("{path}[{index}]"), item.replace("bytes", "u8"));
            } else {
                break;
            }
        }
        (path, ty)
    }

    pub fn integer(&mut self, members: &Value, depth: usize) -> String {
        match self.rng.usize(..if depth == 0 { 4 } else { 8 }) {
            0 => self.pick(&["0", "1", "3", "0x100", "0xffffffffffffffff"]).to_owned(),
            1 if self.rng.bool() => self.rng.choice(&self.constants).cloned().unwrap_or("2".into()),
            1..4 => {
                let paths: Vec<_> = (0..2).map(|_| self.path(members)).collect();
                let integer = paths
                    .into_iter()
                    .find(|(_, ty)| INTEGERS.contains(&ty.as_str()) || self.aliases.contains(ty));
                integer.map_or("2".into(), |(path, _)| path)
            }
            4 => {
                let [then, otherwise] = [(); 2].map(|()| self.integer(members, depth - 1));
                format!("(if {} then {then} else {otherwise})", self.condition(members, 0))
            }
            _ => {
                let [left, right] = [(); 2].map(|()| self.integer(members, depth - 1));
                format!("({left} {} {right})", self.pick(&["+", "*", "+", "*", "-", "/", "%", "&", "|"]))
            }
        }
    }

    /// An integer, which may come from a formula.
    pub fn extent(&mut self, members: &Value) -> String {
        let Some((name, types)) = self.rng.choice(&self.formulas).cloned().filter(|_| self.rng.bool()) else {
            return self.integer(members, 2);
        };
        let typed = types_of(members);
        let argument = |ty: &String| match typed.iter().find(|(_, known)| known == ty) {
            Some((member, _)) => member.clone(),
            None => self.integer(members, 1),
        };
        format!("{name}({})", types.iter().map(argument).collect::<Vec<_>>().join(", "))
    }

    pub fn condition(&mut self, members: &Value, depth: usize) -> String {
        let part = |author: &mut Self| format!("({})", author.condition(members, depth - 1));
        match self.rng.usize(..if depth == 0 { 5 } else { 9 }) {
            0 => format!("is_power_of_two({})", self.integer(members, depth)),
            1 => {
                let [left, right] = [(); 2].map(|()| self.integer(members, depth));
                format!("{left} {} {right}", self.pick(&["==", "!=", "<", "<=", ">", ">="]))
            }
            2..5 => self.test_of_a_path(members),
            5 => format!("not {}", part(self)),
            6 => format!("if {} then {} else {}", part(self), part(self), self.pick(&["true", "false"])),
            _ => format!("{} {} {}", part(self), self.pick(&["and", "or", "==", "!="]), part(self)),
        }
    }

    fn test_of_a_path(&mut self, members: &Value) -> String {
        let ((path, ty), (other, _)) = (self.path(members), self.path(members));
        let mut value_of = |enums: &[Known]| {
            let (_, values) = enums.iter().find(|(name, _)| *name == ty)?;
            Some(self.rng.choice(values)?.0.clone())
        };
        let forms = match (value_of(&self.flags), value_of(&self.enums).or_else(|| value_of(&self.queries))) {
            (Some(flag), _) => vec![
                format!("{path} has {flag} | {ty}.{flag}"),
                format!("{path} & {flag} != 0"),
                format!("{path} | 0xffffffffff == {other}"),
                format!("(if {path} == 0 then {flag} else 1) == {path}"),
            ],
            (_, Some(value)) => vec![
                format!("{path} == {value}"),
                format!("{path} >= {ty}.{value}"),
                format!("0x1ffffffff < {path}"),
                format!("(if {path} != 0 then {path} else 1) == {value}"),
            ],
            _ if ty.starts_with("bool") => vec![path.clone(), format!("{path} == true")],
            _ if INTEGERS.contains(&ty.as_str()) => vec![format!("{path} == 0"), format!("{path} < {other}")],
            _ => vec![format!("{path} == null"), format!("null != {path}"), format!("{path} == {other}")],
        };
        self.pick(&forms)
    }
}
