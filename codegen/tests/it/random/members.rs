//! Random types, parameters and fields: the usual idioms, and then any key on any member.

use super::foreign::C_INTEGERS;
use super::items::{Author, ERRORS};
use super::words::pointer_case;
use serde_json::{Value, json};
use std::ops::Range;
use tenon_codegen::model::names::snake;

pub const INTEGERS: [&str; 11] =
    ["u32", "usize", "u64", "u8", "u16", "i8", "i16", "i32", "i64", "int", "uintptr"];
const OTHERS: [&str; 10] =
    ["bool", "bool8", "char", "f32", "f64", "string", "address", "const address", "opaque", "const opaque"];

impl Author<'_> {
    pub fn handle_type(&mut self) -> String {
        self.rng.choice(&self.handles).cloned().unwrap_or("opaque".into())
    }

    fn integer_type(&mut self) -> &'static str {
        let choices = self.pick(&[&INTEGERS[..2], &INTEGERS[..2], &INTEGERS, &C_INTEGERS]);
        self.pick(choices)
    }

    pub fn any_type(&mut self) -> String {
        let rng = &mut self.rng;
        let named = match rng.usize(..17) {
            0 | 1 => rng.choice(&self.handles),
            2 | 3 => rng.choice(&self.structs).map(|known| &known.0),
            4 => rng.choice(&self.enums).map(|known| &known.0),
            5 => rng.choice(&self.flags).map(|known| &known.0),
            6 => rng.choice(&self.unions).map(|known| &known.0),
            7 | 8 => rng.choice(&self.aliases),
            9 => rng.choice(&self.callbacks),
            10 | 11 => return format!("{} {}", self.pick(&["ref", "ref", "mut"]), self.any_type()),
            12 => {
                let constant = rng.choice(&self.constants).filter(|_| rng.bool()).cloned();
                return format!("array {} {}", constant.unwrap_or("3".into()), self.any_type());
            }
            13 => return self.pick(&["zq_result", "function", "zq_base", "zq_tag"]).to_owned(),
            14 | 15 => return self.pick(&OTHERS).to_owned(),
            _ => None,
        };
        named.cloned().unwrap_or_else(|| self.integer_type().to_owned())
    }

    pub fn member_name(&mut self) -> String {
        let convert = self.pick(&[snake, snake, pointer_case]);
        self.words.name(convert)
    }

    pub fn plain_members(&mut self) -> Value {
        (0..3).map(|_| (self.member_name(), json!({ "type": self.integer_type() }))).collect()
    }

    /// The members of some idioms.
    pub fn members(&mut self, idioms: Range<usize>) -> Value {
        let mut members = json!({});
        for _ in 0..self.rng.usize(idioms) {
            self.add_idiom(&mut members);
        }
        self.add_stray_keys(&mut members);
        members
    }

    fn add_idiom(&mut self, members: &mut Value) {
        let [a, b, c, d] = [(); 4].map(|()| self.member_name());
        let (ty, handle, integer) = (self.any_type(), self.handle_type(), self.integer_type());
        let (count, total) = (json!({ "type": integer }), self.integer_type());
        let (dir, owns) = (self.pick(&["in", "in", "out", "inout"]), self.pick(&["new", "new", "permanent"]));
        let item = self.pick(&[ty.as_str(), &ty, "bytes", &handle]).to_owned();
        let record = self.rng.choice(&self.structs).map_or("u32", |known| &known.0).to_owned();
        let query = self.rng.choice(&self.queries).or(self.enums.first()).map(|known| known.0.clone());
        let (union, tag) = self.rng.choice(&self.unions).cloned().unwrap_or_default();
        let callback = self.rng.choice(&self.callbacks).cloned();
        let idiom = match self.rng.usize(..24) {
            17.. => self.foreign_idiom(),
            0 => json!({ &a: count, b: { "type": item, "dir": dir, "len": a } }),
            1 => json!({ &a: count, b: { "type": item, "len": a }, c: { "type": ty, "dir": dir, "len": a } }),
            2 => json!({
                &a: count, &b: { "type": item, "dir": "out", "len": a, "optional": true },
                c: { "type": total, "dir": "out", "total_of": b },
            }),
            3 => json!({
                &a: { "type": query }, &b: count, &c: { "type": "bytes", "dir": dir, "len": b, "typed_by": a },
                d: { "type": total, "dir": "out", "total_of": c },
            }),
            4 => json!({ &a: { "type": callback }, b: { "type": "opaque", "data_of": a } }),
            5 => json!({ &a: { "type": tag }, "zqCount": count, b: { "type": union, "tagged_by": a } }),
            6 => json!({ &a: count, b: { "type": "address", "dir": dir, "extent": a, "owns": owns } }),
            12 => json!({ b: { "type": "address", "extent": self.extent(members) } }),
            13 => json!({
                &a: count, b: { "type": item, "len": a, "optional": true },
                c: { "type": self.pick(&["string", "bytes", &ty]), "dir": dir, "len": a },
            }),
            7 => json!({
                &a: count, &b: { "type": total, "len": a },
                c: { "type": format!("ref {}", self.pick(&["u8", &ty])), "len": a, "item_lens": b },
            }),
            8 => json!({ a: { "type": handle, "dir": "out", "owns": owns } }),
            9 => json!({ a: { "type": format!("ref {record}") } }),
            10 => {
                json!({ &a: count, b: { "type": handle, "bounds": { self.pick(&["zq_range", &c]): [a, "1"] } } })
            }
            11 => json!({ a: { "type": ty, "dir": dir } }),
            _ => json!({ a: { "type": ty } }),
        };
        members.as_object_mut().unwrap().extend(idiom.as_object().unwrap().clone());
    }

    fn add_stray_keys(&mut self, members: &mut Value) {
        let plain = members.clone();
        let names: Vec<_> = plain.as_object().unwrap().keys().collect();
        for member in members.as_object_mut().unwrap().values_mut() {
            self.sometimes(member, "doc", 3, |author| json!(author.words.text()));
            self.sometimes(member, "optional", 4, |_| json!(true));
            self.sometimes(member, "unchecked", 16, |_| json!(true));
            self.sometimes(member, "null_on_failure", 24, |_| json!(true));
            self.sometimes(member, "const", 12, |author| json!(author.rng.bool()));
            self.sometimes(member, "dir", 24, |author| json!(author.pick(&["out", "inout"])));
            self.sometimes(member, "on_null", 10, |author| json!(author.pick(&ERRORS)));
            self.sometimes(member, "owns", 10, |author| json!(author.pick(&["new", "retain", "release"])));
            self.sometimes(member, "role", 24, |author| json!(author.pick(&["tag", "next"])));
            self.sometimes(member, "len", 16, |author| json!(author.integer(&plain, 2)));
            self.sometimes(member, "extent", 8, |author| json!(author.extent(&plain)));
            self.sometimes(member, "written", 4, |author| json!(author.condition(&plain, 0)));
            self.sometimes(
                member,
                "bounds",
                16,
                |author| json!({ author.words.name(snake): author.values_of(&plain) }),
            );
            for key in ["item_lens", "typed_by", "total_of", "data_of", "tagged_by"] {
                self.sometimes(member, key, 12, |author| json!(author.pick(&names)));
            }
        }
    }

    /// A function's parameters, with its rules and its device work.
    pub fn signature(&mut self) -> Value {
        let [a, b, c] = [(); 3].map(|()| self.member_name());
        let handle = self.handle_type();
        let (mut item, idioms) = match self.rng.usize(..16) {
            0 | 1 => (
                json!({ "params": { a: { "type": handle, "owns": self.pick(&["retain", "release"]) } } }),
                0..1,
            ),
            2 => {
                let (message, code) =
                    (json!({ "type": "string", "dir": "out" }), json!({ "type": "i32", "dir": "out" }));
                (
                    json!({ "role": "last_error", "params": { a: { "type": handle }, b: message, c: code } }),
                    0..2,
                )
            }
            3 | 4 => (json!({ "params": {} }), 0..3),
            _ => (json!({ "params": { a: { "type": handle } } }), 0..5),
        };
        let more = self.members(idioms);
        item["params"].as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        item["rules"] = self.rules(&item["params"]);
        if self.one_in(4) {
            item["trace"] = json!({ "device": self.pick(&["kernel", "memcpy", "memset", "other"]) });
            for value in self.values_of(&item["params"]) {
                item["trace"][self.words.name(snake)] = json!(value);
            }
        }
        let params = item["params"].clone();
        self.sometimes(&mut item, "waits", 4, |author| json!(author.condition(&params, 0)));
        if self.one_in(4) {
            item["stores"] = json!(self.condition(&params, 0));
            self.sometimes(&mut item, "stores_at", 2, |author| json!(author.integer(&params, 1)));
        }
        item
    }
}
