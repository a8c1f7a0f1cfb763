//! Enums and flags.

use super::spelling::Spelling;
use super::type_text::Site;
use super::{Converter, Definition, Edit, Reason, Update, data, doc, spanned, text};
use crate::import::header::existing::KnownEnum;
use crate::import::header::groups::{Anchor, Group};
use crate::import::header::{groups, words};
use crate::model::{EnumStyle, names};
use crate::read::c_header::{Form, Kind};
use crate::read::syntax::{List, Map};
use crate::read::{c_header, syntax};
use std::collections::HashSet;

impl<'h> Converter<'_, 'h> {
    /// Whether the spec has none of the group's values yet.
    pub(super) fn is_new_group(&self, index: usize) -> bool {
        self.survey.groups[index].values.iter().all(|name| !self.existing.declared.contains(*name))
    }

    /// Whether the values of the group get an enum, or are added to one of the spec's. If not, they are constants.
    pub(super) fn place_group(&mut self, index: usize) -> bool {
        let group = &self.survey.groups[index];
        let header = self.header;
        let Some(first) = group.values.first().filter(|name| header.is_own(&header.constants[**name].origin))
        else {
            return true;
        };
        let definition = match group.anchor {
            Anchor::Enum(tagged) => Definition::Tagged(tagged),
            Anchor::Typedef(name) => Definition::Typedef(name),
            Anchor::None => Definition::Group(index),
        };
        let by_values =
            words::most_frequent(group.values.iter().filter_map(|it| self.existing.enum_of.get(*it)));
        let known = self.existing.enum_of.get(&self.id(&definition)).or(by_values.map(|(known, _)| known));
        if let Some(&known) = known {
            self.extend_enum(group, &self.existing.enums[known]);
            return true;
        }
        let is_typedef_known = self.existing.types.contains_key(&self.id(&definition));
        if !self.is_new_group(index)
            || is_typedef_known
            || group.values.iter().all(|it| self.setbacks.leaves_out(it))
        {
            return false;
        }
        let start = words::common_start(&group.values).trim_end_matches('_');
        let name = if self.survey.results.as_ref().is_some_and(|results| results.group == index) {
            "result".to_owned()
        } else if words::lower(start).len() > 1 {
            names::snake(&self.naming.plain_name(&self.naming.conventions.constant, start))
        } else {
            format!(
                "{}_group",
                names::snake(&self.naming.plain_name(&self.naming.conventions.constant, first))
            )
        };
        let member = if group.is_flags && !words::has(&name, &["flag", "flags"]) { "flags" } else { "" };
        self.refer(definition, Site { owner: &name, member }).is_ok()
    }

    pub(super) fn enumeration(
        &mut self,
        index: usize,
        name: &str,
        Spelling { doc, c_name, c_tag, typedef, header }: Spelling,
    ) -> Result<(&'static str, serde_yaml::Value), Reason> {
        let group = &self.survey.groups[index];
        let c_names: Vec<_> =
            group.values.iter().copied().filter(|it| !self.setbacks.is_left_out(it)).collect();
        if c_names.is_empty() {
            return Err("it is an enum without values".to_owned());
        }
        let usual = self.usual_value_start(name);
        let start = value_start(&c_names, &usual);
        let mut taken = HashSet::new();
        let mut named: Vec<(&str, String)> = Vec::new();
        let mut values = Map::default();
        for &c_name in &c_names {
            let (name, mut value) = self.enumerator(c_name, start, group.is_flags, &mut taken);
            let of = self.parts(c_name, &named, group.is_flags);
            if !of.is_empty() {
                value = syntax::Enumerator { value: None, bit: None, of: List(of), ..value };
            }
            named.push((c_name, name.clone()));
            values.0.push((text(name), value));
        }
        let results = self.survey.results.as_ref().filter(|results| results.group == index);
        if let Some((_, success)) =
            results.and_then(|it| named.iter().find(|(c_name, _)| *c_name == it.success))
        {
            self.converted.results = Some((name.to_owned(), success.clone()));
        }
        let style = match self.header.constants[c_names[0]].form {
            Form::Enumerator(_) => None,
            Form::Define { .. } => spanned(EnumStyle::Defines),
            Form::Static => spanned(EnumStyle::Constants),
        };
        let integer = self.enum_type(index, name)?;
        let enumeration = syntax::Enum {
            // With a `type`, C has that integer in the enum's place.
            c_tag: c_tag.filter(|_| integer.is_none()),
            r#type: integer.map(text),
            c_prefix: (start != usual).then(|| text(start)),
            style,
            values,
            doc,
            c_name,
            typedef,
            header,
            ..Default::default()
        };
        Ok((if group.is_flags { "flags" } else { "enums" }, data(&enumeration)))
    }

    /// What the convention starts the values of the enum `name` with.
    pub(super) fn usual_value_start(&self, name: &str) -> String {
        let pattern = self.naming.conventions.enumerator.as_ref();
        pattern.map(|it| it.fill_for_value(&self.naming.prefix, name, "")).unwrap_or_default()
    }

    fn enum_type(&mut self, index: usize, name: &str) -> Result<Option<String>, Reason> {
        let (group, header) = (&self.survey.groups[index], self.header);
        let site = Site { owner: name, member: "type" };
        let results = self.survey.results.as_ref().filter(|results| results.group == index);
        match (group.anchor, results.and_then(|results| results.ty.as_ref())) {
            (Anchor::Enum(tagged), _) => {
                let tagged = &header.tagged[tagged];
                let is_usual = tagged.layout.is_some_and(|layout| layout.size == 4);
                let integer =
                    tagged.integer.filter(|_| !is_usual).map(|it| c_header::Type::plain(Kind::Scalar(it)));
                Ok(integer.and_then(|it| self.as_primitive(&it)).map(|primitive| primitive.name().to_owned()))
            }
            (Anchor::Typedef(typedef), _) => self.type_text(&header.typedefs[typedef].ty, site).map(Some),
            (Anchor::None, Some(Kind::Typedef(typedef))) => {
                self.refer(self.typedef_definition(typedef), site).map(Some)
            }
            (Anchor::None, _) => {
                let is_wide = group.values.iter().any(|name| groups::number(header, name) > i32::MAX.into());
                Ok(Some(if is_wide { "c_uint" } else { "int" }.to_owned()))
            }
        }
    }

    fn enumerator(
        &self,
        c_name: &str,
        start: &str,
        is_flag: bool,
        taken: &mut HashSet<String>,
    ) -> (String, syntax::Enumerator) {
        let own = c_name.strip_prefix(start).filter(|own| !own.is_empty()).map(str::to_owned);
        let mut name =
            own.unwrap_or_else(|| self.naming.plain_name(&self.naming.conventions.constant, c_name));
        if !is_value_name(&name) {
            name = names::shouting(&name);
        }
        while !is_value_name(&name) || !taken.insert(names::snake(&name)) {
            name = if name.is_empty() { "VALUE".to_owned() } else { format!("{name}_2") };
        }
        let number = groups::number(self.header, c_name);
        let is_bit = is_flag && number.count_ones() == 1;
        let value = syntax::Enumerator {
            doc: doc(Some(&self.header.constants[c_name].origin)),
            value: spanned(number).filter(|_| !is_bit),
            bit: spanned(number.trailing_zeros().into()).filter(|_| is_bit),
            c_name: (format!("{start}{name}") != c_name).then(|| text(c_name)),
            ..Default::default()
        };
        (name, value)
    }

    /// The names among `earlier` of the value that `c_name` repeats, or of the few flags that it combines.
    fn parts(&self, c_name: &str, earlier: &[(&str, String)], is_flag: bool) -> Vec<syntax::Text> {
        const MOST_PARTS: u32 = 8;
        let number = groups::number(self.header, c_name);
        let find =
            |wanted: i128| earlier.iter().find(|(other, _)| groups::number(self.header, other) == wanted);
        if let Some((_, name)) = find(number) {
            return vec![text(name)];
        }
        if !is_flag || !(2..=MOST_PARTS).contains(&number.count_ones()) {
            return Vec::new();
        }
        let bits = (0..64).map(|bit| 1 << bit).filter(|bit| number & bit != 0);
        bits.map(|bit| find(bit).map(|(_, name)| text(name))).collect::<Option<_>>().unwrap_or_default()
    }

    fn extend_enum(&mut self, group: &Group<'h>, known: &KnownEnum) {
        let mut taken = known.values.iter().map(|name| names::snake(name)).collect();
        for &c_name in &group.values {
            if self.is_wanted(c_name, &self.header.constants[c_name].origin) {
                let (name, value) = self.enumerator(c_name, &known.start, known.is_flags, &mut taken);
                let change = Edit::Add { key: "values", name, body: data(&value), before: None };
                self.converted.updates.push(Update { id: c_name.to_owned(), item: known.span, change });
            }
        }
    }
}

fn is_value_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// What the C names of an enum's values start with: `usual`, if that fits, or the longest start that most of them have.
pub fn value_start<'a>(c_names: &[&'a str], usual: &'a str) -> &'a str {
    let fits = |start: &str| {
        let misfits =
            c_names.iter().filter(|name| !name.strip_prefix(start).is_some_and(is_value_name)).count();
        misfits * if start == usual { 3 } else { 8 } <= c_names.len()
    };
    if fits(usual) {
        return usual;
    }
    // The last value often only widens the enum, and is named after its type.
    let sample = c_names[(c_names.len() - 1) / 2];
    let mut starts = sample.rmatch_indices('_').map(|(at, _)| &sample[..=at]);
    let is_word_of_all =
        |start: &&str| c_names.len() > 1 && fits(start) || c_names.len() == 1 && usual.starts_with(*start);
    starts.find(is_word_of_all).unwrap_or("")
}
