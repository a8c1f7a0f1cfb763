//! Structs that are links of a chain, as Vulkan's are: each starts with its tag and a pointer to the next.

use super::enums::value_start;
use super::type_text::Site;
use super::{Converter, Definition, spanned, text};
use crate::import::header::groups::Anchor;
use crate::import::header::naming::folded;
use crate::import::header::words;
use crate::model::Role;
use crate::read::c_header::{Kind, Tagged};
use crate::read::syntax::{Member, Struct};
use std::collections::HashMap;

impl<'h> Converter<'_, 'h> {
    /// Marks `record` as a link if it starts like one, and its tag's enum has a value that is named after it.
    pub(super) fn mark_link(&mut self, tagged: &'h Tagged, name: &str, record: &mut Struct) {
        let ([tag, next, ..], [(_, tag_member), (next_name, next_member), ..]) =
            (&tagged.fields[..], &mut record.fields.0[..])
        else {
            return;
        };
        let (Kind::Tagged(enumeration), Kind::Pointer(to)) = (self.header.kind(&tag.ty), &next.ty.kind)
        else {
            return;
        };
        if self.is_doubted || to.kind != Kind::Void || !words::has(next_name, &["next"]) {
            return;
        }
        if !self.tags.contains_key(enumeration) {
            let values = self.tag_values(*enumeration).unwrap_or_default();
            self.tags.insert(*enumeration, values);
        }
        let Some(value) = self.tags[enumeration].get(&folded(name)) else { return };
        record.tag = Some(text(value));
        tag_member.role = spanned(Role::Tag);
        // A header does not say which structs may follow which, so validation cannot judge a chain.
        let role = spanned(Role::Next);
        *next_member = Member { role, optional: true, unchecked: true, todo: None, ..next_member.clone() };
    }

    /// The spec's names of an enum's values, by their folded form.
    fn tag_values(&mut self, enumeration: usize) -> Option<HashMap<String, String>> {
        let group = self.survey.groups.iter().find(|group| group.anchor == Anchor::Enum(enumeration))?;
        let definition = Definition::Tagged(enumeration);
        let known =
            self.existing.enum_of.get(&self.id(&definition)).map(|&known| &self.existing.enums[known]);
        let name = self.refer(definition, Site { owner: "", member: "" }).ok()?;
        let usual = self.usual_value_start(&name);
        let start = known.map_or_else(|| value_start(&group.values, &usual), |known| &known.start);
        let names = group.values.iter().filter_map(|c_name| c_name.strip_prefix(start));
        Some(names.map(|name| (folded(name), name.to_owned())).collect())
    }
}
