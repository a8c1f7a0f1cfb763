//! The items that define types.

use super::members::Context;
use super::type_text::Site;
use super::{Converter, Edit, Reason, Update, data, doc, spanned, text};
use crate::import::header::groups::Anchor;
use crate::import::header::naming::Space;
use crate::import::header::survey::{Handle, Opaque};
use crate::import::header::words;
use crate::read::c_header::{Keyword, Kind, Layout, Origin, Signature, Tagged, Type};
use crate::read::syntax::{self, Text};
use serde_yaml::Value;

/// What becomes a type of the spec.
#[derive(Debug, Clone)]
pub enum Definition<'h> {
    Typedef(&'h str),
    /// A struct, a union or an enum, with the typedef that stands for it.
    Tagged(usize),
    /// A handle that C writes out.
    Pointer(Opaque<'h>),
    /// A pointer to a function that C writes out, with the name of the member that has it.
    Callback(&'h Signature, String),
    Exotic(&'h str, Layout),
    /// Macros that C has no type for, by their index among the groups.
    Group(usize),
}

/// The keys that say how C writes a type.
#[derive(Default)]
pub struct Spelling {
    pub doc: Option<Text>,
    pub c_name: Option<Text>,
    pub c_tag: Option<Text>,
    pub typedef: Option<bool>,
    pub header: Option<Text>,
}

type Body = Result<(&'static str, Value), Reason>;

impl<'h> Definition<'h> {
    pub fn of_handle(handle: Handle<'h>) -> Self {
        match handle {
            Handle::Typedef(name) => Self::Typedef(name),
            Handle::To(opaque) => Self::Pointer(opaque),
        }
    }

    fn of_opaque(opaque: Opaque<'h>) -> Self {
        match opaque {
            Opaque::Struct(index) => Self::Tagged(index),
            Opaque::Void(name) => Self::Typedef(name),
        }
    }
}

impl<'h> Converter<'_, 'h> {
    pub(super) fn typedef_definition(&self, name: &str) -> Definition<'h> {
        let (name, typedef) =
            self.header.typedefs.get_key_value(name).expect("a typedef is listed before its uses");
        match typedef.ty.kind {
            Kind::Tagged(index) if self.header.tagged[index].typedef() == Some(name) => {
                Definition::Tagged(index)
            }
            _ => Definition::Typedef(name),
        }
    }

    pub(super) fn id(&self, definition: &Definition<'h>) -> String {
        match definition {
            Definition::Typedef(name) | Definition::Exotic(name, _) => (*name).to_owned(),
            Definition::Tagged(index) => tagged_id(&self.header.tagged[*index], *index),
            Definition::Pointer(opaque) => format!("{} *", self.id(&Definition::of_opaque(*opaque))),
            // Members of one name and type share a callback. Without a name, nothing says that they are alike.
            Definition::Callback(signature, member) => self
                .header
                .declare(&Type::plain(Kind::Function(Box::new((*signature).clone()))).pointer(), member),
            Definition::Group(index) => format!("#{}", self.survey.groups[*index].values[0]),
        }
    }

    /// Names the API's types before anything uses one, so that the best names go to those that users see most.
    pub(super) fn name_own_types(&mut self) {
        let header = self.header;
        let mut own = Vec::new();
        for (name, typedef) in header.typedefs.iter().filter(|(name, it)| self.is_wanted(name, &it.origin)) {
            let is_built_in = self.as_primitive(&Type::plain(Kind::Typedef(name.clone()))).is_some();
            if !is_built_in && !matches!(self.typedef_definition(name), Definition::Tagged(_)) {
                own.push((Definition::Typedef(name), &typedef.origin));
            }
        }
        for (index, tagged) in header.tagged.iter().enumerate() {
            let definition = Definition::Tagged(index);
            let is_named = tagged.tag.is_some() || !tagged.typedefs.is_empty();
            let typedef = tagged.typedef().map(|name| &header.typedefs[name].origin);
            let origin =
                tagged.origin.iter().chain(typedef).find(|it| self.is_wanted(&self.id(&definition), it));
            if let Some(origin) = origin.filter(|_| is_named && self.survey.sole_handle(index).is_none()) {
                own.push((definition, origin));
                if let Some(&Handle::To(opaque)) = self.survey.handles.get(&Opaque::Struct(index)) {
                    own.push((Definition::Pointer(opaque), origin));
                }
            }
        }
        for (&opaque, handle) in &self.survey.handles {
            if let (Opaque::Void(name), Handle::To(_)) = (opaque, handle)
                && self.is_wanted(name, &header.typedefs[name].origin)
            {
                own.push((Definition::Pointer(opaque), &header.typedefs[name].origin));
            }
        }
        own.sort_by_cached_key(|(definition, origin)| {
            let is_regular = self
                .c_identifier(definition)
                .is_some_and(|it| self.naming.is_regular(self.pattern_of(definition), it));
            (!self.is_handle(definition), !is_regular, origin.place)
        });
        for (definition, _) in own {
            // It fails only for what is left out already.
            let _ = self.refer(definition, Site { owner: "", member: "" });
        }
    }

    fn is_handle(&self, definition: &Definition) -> bool {
        match definition {
            Definition::Typedef(name) => self.survey.handle_typedefs.contains(name),
            other => matches!(other, Definition::Pointer(_)),
        }
    }

    fn pattern_of(&self, definition: &Definition) -> &crate::model::Pattern {
        let conventions = &self.naming.conventions;
        if matches!(definition, Definition::Typedef(_)) && self.is_handle(definition) {
            &conventions.handle
        } else {
            &conventions.ty
        }
    }

    /// The typedef or the tag that its name is made from.
    fn c_identifier(&self, definition: &Definition<'h>) -> Option<&'h str> {
        match definition {
            Definition::Typedef(name) => Some(name),
            Definition::Tagged(index) => {
                let tagged = &self.header.tagged[*index];
                tagged.typedef().or(tagged.tag.as_ref()).map(String::as_str)
            }
            Definition::Pointer(opaque) => self.c_identifier(&Definition::of_opaque(*opaque)),
            _ => None,
        }
    }

    /// The name of `definition` before any clash.
    pub(super) fn plain_type_name(&self, definition: &Definition<'h>) -> Option<String> {
        Some(self.naming.plain_name(self.pattern_of(definition), self.c_identifier(definition)?))
    }

    /// The spec's name of `definition`, which gets an item if it has none.
    pub(super) fn refer(&mut self, definition: Definition<'h>, site: Site) -> Result<String, Reason> {
        let id = self.id(&definition);
        self.uses.push(id.clone());
        if let Some(name) = self.types.get(&id) {
            return Ok(name.clone());
        }
        if let Some(reason) = self.setbacks.reason_to_leave_out(&id) {
            let is_named = self.c_identifier(&definition).is_some();
            return Err(if is_named {
                format!("it needs `{id}`, which is left out")
            } else {
                reason.to_owned()
            });
        }
        let in_place = format!("{}_{}", site.owner, site.member).trim_matches('_').to_owned();
        let wishes = match (&definition, self.plain_type_name(&definition)) {
            (Definition::Tagged(index), Some(plain)) => {
                vec![plain.clone(), format!("{plain}_{}", self.header.tagged[*index].keyword.as_str())]
            }
            (_, Some(plain)) => {
                let whole = self.c_identifier(&definition).unwrap_or_default().trim_start_matches('_');
                vec![plain.clone(), whole.replace('$', "_"), format!("{plain}_type")]
            }
            (Definition::Callback(..), _) if site.member.len() > 4 => {
                vec![format!("{}_fn", site.member), in_place]
            }
            (Definition::Exotic(spelling, _), _) => {
                let words = words::lower(spelling).into_iter().filter(|it| it != "attribute" && it != "size");
                vec![words.collect::<Vec<_>>().join("_")]
            }
            _ => vec![in_place],
        };
        let name = self.naming.take(Space::Type, &wishes.iter().map(String::as_str).collect::<Vec<_>>());
        self.types.insert(id, name.clone());
        self.pending.push_back((definition, name.clone()));
        Ok(name)
    }

    fn origin(&self, definition: &Definition<'h>) -> Option<&'h Origin> {
        match definition {
            Definition::Typedef(name) => Some(&self.header.typedefs[*name].origin),
            Definition::Tagged(index) => self.header.tagged[*index].origin.as_ref(),
            Definition::Pointer(opaque) => self.origin(&Definition::of_opaque(*opaque)),
            Definition::Group(index) => {
                Some(&self.header.constants[self.survey.groups[*index].values[0]].origin)
            }
            Definition::Callback(..) | Definition::Exotic(..) => None,
        }
    }

    pub(super) fn define(&mut self, definition: &Definition<'h>, name: String) {
        let place = self.origin(definition).map(|origin| origin.place);
        self.add(&self.id(definition), name, place, |this, name| {
            let spelling = this.spelling(definition, name);
            match definition {
                Definition::Typedef(c_name) => this.typedef(c_name, name, spelling),
                Definition::Tagged(index) => this.tagged(*index, name, spelling),
                Definition::Pointer(opaque) => {
                    let to = this.refer(Definition::of_opaque(*opaque), Site { owner: name, member: "" })?;
                    Ok(handle(Some(format!("mut {to}")), spelling))
                }
                Definition::Callback(signature, _) => this.callback(signature, name, spelling, true),
                Definition::Exotic(c_type, layout) => Ok(opaque(Some(c_type), Some(*layout), spelling)),
                Definition::Group(index) => this.enumeration(*index, name, spelling),
            }
        });
    }

    fn spelling(&self, definition: &Definition<'h>, name: &str) -> Spelling {
        let header = self.header;
        let (typedef, tag) = match definition {
            Definition::Typedef(c_name) => (Some(*c_name), None),
            Definition::Tagged(index) => {
                (header.tagged[*index].typedef().map(String::as_str), header.tagged[*index].tag.as_deref())
            }
            _ => return self.spelling_in_place(definition, name),
        };
        let Some(c_name) = typedef.or(tag.filter(|tag| !self.is_ordinary_name(tag))) else {
            return Spelling {
                c_tag: tag.map(text),
                header: self.foreign_header(definition),
                ..self.spelling_in_place(definition, name)
            };
        };
        let origins = [self.origin(definition), typedef.map(|name| &header.typedefs[name].origin)];
        Spelling {
            doc: origins.into_iter().find_map(doc),
            c_name: self.naming.irregular(self.pattern_of(definition), name, c_name).map(text),
            c_tag: tag.filter(|tag| typedef != Some(tag)).map(text),
            typedef: typedef.is_none().then_some(false),
            header: self.foreign_header(definition),
        }
    }

    /// Rust still needs a name, which must not be one that C has.
    fn spelling_in_place(&self, definition: &Definition<'h>, name: &str) -> Spelling {
        let conventions = &self.naming.conventions;
        let is_handle = self.is_handle(definition);
        let pattern = if is_handle { &conventions.handle } else { &conventions.ty };
        let derived = pattern.fill(&self.naming.prefix, name);
        let is_taken = self.is_ordinary_name(&derived)
            || is_handle && Some(derived.as_str()) == self.c_identifier(definition);
        let c_name =
            is_taken.then(|| text(format!("{derived}_{}", if is_handle { "handle" } else { "type" })));
        Spelling { c_name, typedef: Some(false), ..Spelling::default() }
    }

    /// Whether something other than a tag has `name` in C.
    pub(super) fn is_ordinary_name(&self, name: &str) -> bool {
        self.header.declares(name) || self.header.macros.contains_key(name)
    }

    fn foreign_header(&self, definition: &Definition<'h>) -> Option<Text> {
        self.c_identifier(definition)?;
        let file = &self.header.files[self.origin(definition)?.place.file];
        let name =
            file.included_as.clone().or_else(|| Some(file.path.file_name()?.to_string_lossy().into_owned()));
        name.filter(|_| !file.is_own).map(text)
    }

    fn typedef(&mut self, c_name: &'h str, name: &str, spelling: Spelling) -> Body {
        let typedef = &self.header.typedefs[c_name];
        let (ty, site) = (&typedef.ty, Site { owner: name, member: "" });
        if let Some(group) =
            self.survey.groups.iter().position(|group| group.anchor == Anchor::Typedef(c_name))
            && self.is_new_group(group)
        {
            return self.enumeration(group, name, spelling);
        }
        match &ty.kind {
            Kind::Void => return Ok(opaque(Some("void"), None, spelling)),
            Kind::Function(signature) => return self.callback(signature, name, spelling, false),
            Kind::Exotic { spelling: c_type, layout: Some(_) } => {
                return Ok(opaque(Some(c_type), typedef.layout, spelling));
            }
            Kind::Pointer(to) if self.survey.handle_typedefs.contains(c_name) => {
                return self.handle(to, site, spelling);
            }
            Kind::Pointer(to) if ty.qualifiers().is_empty() => {
                if let Kind::Function(signature) = &to.kind {
                    return self.callback(signature, name, spelling, true);
                }
            }
            Kind::Typedef(_) if matches!(self.header.kind(ty), Kind::Function(_)) => {
                let Kind::Function(signature) = self.header.kind(ty) else {
                    unreachable!("it was just matched")
                };
                return self.callback(signature, name, spelling, false);
            }
            _ => {}
        }
        let (target, c_type) = match self.bits_of(c_name) {
            Some(bits) => (self.refer(bits, site)?, Some(text(self.exact_text(ty, site)?))),
            None if self.is_text(ty) => ("string".to_owned(), None),
            None => (self.type_text(ty, site)?, self.c_type(ty, site)?),
        };
        let Spelling { doc, c_name, header, .. } = spelling;
        Ok((
            "aliases",
            data(&syntax::Alias {
                r#type: Some(text(target)),
                c_type,
                doc,
                c_name,
                header,
                ..Default::default()
            }),
        ))
    }

    /// The flags that the integer typedef `c_name` holds, where their names differ as `FooFlags` and `FooFlagBits` do.
    fn bits_of(&self, c_name: &str) -> Option<Definition<'h>> {
        let typedef = &self.header.typedefs[c_name];
        let renamings = [("Flags", "FlagBits"), ("flags", "flag_bits"), ("flags", "flag")];
        let candidates =
            renamings.iter().filter(|(word, _)| c_name.contains(word) && self.header.is_integer(&typedef.ty));
        for (word, other) in candidates {
            let Some((name, bits)) = self.header.typedefs.get_key_value(&c_name.replace(word, other)) else {
                continue;
            };
            let anchor = if let Kind::Tagged(index) = bits.ty.kind {
                Anchor::Enum(index)
            } else {
                Anchor::Typedef(name)
            };
            let is_flags = self.survey.groups.iter().any(|group| group.anchor == anchor && group.is_flags);
            if is_flags && bits.layout == typedef.layout && !self.setbacks.leaves_out(name) {
                return Some(self.typedef_definition(name));
            }
        }
        None
    }

    fn handle(&mut self, to: &'h Type, site: Site, mut spelling: Spelling) -> Body {
        let pointer = match (self.survey.opaque(to), to.is_const) {
            (Some(Opaque::Struct(index)), _) if self.survey.sole_handle(index).is_some() => {
                spelling.c_tag = self.header.tagged[index].tag.as_ref().map(text);
                return Ok(handle(None, spelling));
            }
            (Some(opaque), true) => format!("ref {}", self.refer(Definition::of_opaque(opaque), site)?),
            (Some(opaque), false) => format!("mut {}", self.refer(Definition::of_opaque(opaque), site)?),
            (None, true) => "const opaque".to_owned(),
            (None, false) => "opaque".to_owned(),
        };
        Ok(handle(Some(pointer), spelling))
    }

    fn callback(
        &mut self,
        signature: &'h Signature,
        name: &str,
        spelling: Spelling,
        is_pointer: bool,
    ) -> Body {
        let context = Context::Callback;
        let Spelling { doc, c_name, typedef, header, .. } = spelling;
        let callback = syntax::Callback {
            params: self.params(signature, name, context)?,
            returns: self.returned(signature, name, context)?,
            variadic: signature.is_variadic,
            pointer: (!is_pointer).then_some(false),
            doc,
            c_name,
            typedef,
            header,
            ..Default::default()
        };
        Ok(("callbacks", data(&callback)))
    }

    fn tagged(&mut self, index: usize, name: &str, spelling: Spelling) -> Body {
        let tagged = &self.header.tagged[index];
        if let Some(group) = self.survey.groups.iter().position(|group| group.anchor == Anchor::Enum(index)) {
            return self.enumeration(group, name, spelling);
        }
        let Some(layout) = tagged.layout.filter(|_| !self.survey.is_opaque(index)) else {
            return match tagged.keyword {
                Keyword::Struct => Ok(opaque(None, None, spelling)),
                _ => Err("it is a union that is never defined".to_owned()),
            };
        };
        if self.setbacks.is_reduced(&self.id(&Definition::Tagged(index))) {
            return Ok(opaque(None, Some(layout), spelling));
        }
        let fields = self.fields(tagged, name)?;
        let natural = tagged.fields.iter().map(|field| field.align).max().unwrap_or(1);
        let (packed, align) = (
            layout.align == 1 && natural > 1,
            spanned(layout.align as i64).filter(|_| layout.align > natural),
        );
        let Spelling { doc, c_name, c_tag, typedef, header } = spelling;
        if tagged.keyword == Keyword::Union {
            let union = syntax::Union {
                doc,
                fields,
                c_name,
                packed,
                align,
                c_tag,
                typedef,
                header,
                ..Default::default()
            };
            return Ok(("unions", data(&union)));
        }
        let mut record = syntax::Struct {
            doc,
            fields,
            c_name,
            packed,
            align,
            c_tag,
            typedef,
            header,
            ..Default::default()
        };
        self.mark_view(tagged, name, &mut record);
        Ok(("structs", data(&record)))
    }

    /// A struct that is named for a string, and has only characters and their number.
    fn mark_view(&self, tagged: &'h Tagged, name: &str, record: &mut syntax::Struct) {
        let ([characters, length], [(_, member), (length_name, _)]) =
            (&tagged.fields[..], &mut record.fields.0[..])
        else {
            return;
        };
        let is_length =
            self.header.is_integer(&length.ty) && words::has(length_name, &["len", "length", "size"]);
        if self.is_doubted
            || !words::has(name, &["string", "str"])
            || !self.is_text(&characters.ty)
            || !is_length
        {
            return;
        }
        *member = syntax::Member {
            r#type: Some(text("char")),
            len: Some(length_name.clone()),
            optional: true,
            ..Default::default()
        };
        record.view = true;
        let until_nul = self.constants.iter().filter(|(c_name, _)| words::has(c_name, &["strlen"]));
        record.until_nul = until_nul.map(|(_, name)| name).min().map(text);
    }

    /// Adds the fields that the spec's structs and unions have gained.
    pub(super) fn new_fields(&mut self) {
        for (index, tagged) in self.header.tagged.iter().enumerate() {
            let id = self.id(&Definition::Tagged(index));
            let Some(record) = self.existing.records.get(&id) else { continue };
            let known = |at: usize| record.fields.get(tagged.fields[at].name.as_ref()?).copied();
            let is_new = |at: usize| tagged.fields[at].name.is_some() && known(at).is_none();
            let new: Vec<_> = (0..tagged.fields.len()).filter(|&at| is_new(at)).collect();
            // With a field gone as well, one may just have been renamed, which is for the author to judge.
            let has_lost = record
                .fields
                .keys()
                .any(|name| tagged.fields.iter().all(|it| it.name.as_ref() != Some(name)));
            if has_lost {
                continue;
            }
            for at in new {
                let id = format!("{id}.{}", tagged.fields[at].name.as_deref().unwrap_or_default());
                if self.setbacks.is_left_out(&id) {
                    continue;
                }
                match self.field(tagged, &record.name, at) {
                    Ok((name, member)) => {
                        let before = (at..tagged.fields.len()).find_map(known);
                        let change =
                            Edit::Add { key: "fields", name: name.value, body: data(&member), before };
                        self.converted.updates.push(Update { id, item: record.span, change });
                    }
                    Err(reason) => self.converted.faults.push((id, reason)),
                }
            }
        }
    }
}

/// The id of the struct, union or enum that is number `index` in its header.
pub fn tagged_id(tagged: &Tagged, index: usize) -> String {
    tagged.typedef().cloned().or_else(|| tagged.tag_name()).unwrap_or_else(|| format!("#{index}"))
}

fn handle(
    pointer: Option<String>,
    Spelling { doc, c_name, c_tag, typedef, header }: Spelling,
) -> (&'static str, Value) {
    let handle = syntax::Handle {
        r#type: pointer.map(text),
        doc,
        c_name,
        c_tag,
        typedef,
        header,
        ..Default::default()
    };
    ("handles", data(&handle))
}

fn opaque(c_type: Option<&str>, layout: Option<Layout>, spelling: Spelling) -> (&'static str, Value) {
    let Spelling { doc, c_name, c_tag, typedef, header } = spelling;
    let record = syntax::Struct {
        opaque: true,
        size: layout.and_then(|layout| spanned(layout.size as i64)),
        align: layout.and_then(|layout| spanned(layout.align as i64)),
        c_type: c_type.map(text),
        doc,
        c_name,
        c_tag,
        typedef,
        header,
        ..Default::default()
    };
    ("structs", data(&record))
}
