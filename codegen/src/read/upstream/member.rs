//! Parameters and fields: a C type and its annotations become our keys.

use super::Lowering;
use super::annotation::{self, Annotations};
use super::condition::{Scope, Untranslated};
use super::declarator::Declarator;
use super::document::{Document, Item, Kind};
use crate::read::syntax::{Direction, List, Map, Member, Ownership, Text};
use crate::source::Spanned;

impl Lowering<'_> {
    /// The parameters or the fields of `owner`.
    pub(super) fn members(&mut self, owner: &Document) -> Map<Member> {
        let lowered = owner.members.iter().map(|item| (item.name.clone(), self.member(owner, item)));
        let mut members: Vec<_> = lowered.collect();
        if owner.kind == Kind::Function {
            self.link_params(owner, &mut members);
        }
        Map(members)
    }

    pub(super) fn declarator(&mut self, text: &Text) -> Option<Declarator> {
        let parsed = Declarator::parse(text);
        if parsed.is_none() {
            self.diagnostics.error("bad-type", text.span, format!("`{}` is not a C type", **text));
        }
        parsed
    }

    fn member(&mut self, owner: &Document, item: &Item) -> Member {
        let notes = Annotations::parse(&item.description);
        for unknown in &notes.unknown {
            let message = format!("`[{unknown}]` is not an annotation");
            self.diagnostics
                .warning("unknown-annotation", item.description.span, message)
                .suggest(unknown, annotation::KNOWN);
        }
        let Some(ty) = self.declarator(&item.ty) else { return Member::default() };
        let at = |text: &str| Spanned::new(text.to_owned(), item.description.span);
        let is_field = matches!(owner.kind, Kind::Struct | Kind::Union);
        let is_checked = self.catalog.is_nullable(&ty) || self.catalog.kind_of(&ty.base) == Some(Kind::Enum);
        let mut member = Member {
            doc: self.prose(at(notes.prose)),
            optional: notes.optional && self.catalog.is_nullable(&ty),
            // The caller leaves a field that the callee fills as it happens to be.
            unchecked: notes.unchecked || is_field && is_checked && notes.dir == Some(Direction::Out),
            tagged_by: notes.tagged_by.map(at),
            typed_by: notes.typename.map(|(query, _)| at(query)),
            when: item.tag.as_ref().map(|tag| self.enumerator_reference(tag)),
            len: self.length(owner, item, &notes, &ty),
            ..Member::default()
        };
        self.shape(owner, item, &notes, &ty, &mut member);
        self.add_bounds(owner, item, &notes, &mut member);
        if owner.kind == Kind::Function {
            member.owns =
                self.ownership(owner, &notes, &ty, &member).map(|owns| Spanned::new(owns, item.ty.span));
        }
        member
    }

    fn length(
        &mut self,
        owner: &Document,
        item: &Item,
        notes: &Annotations,
        ty: &Declarator,
    ) -> Option<Text> {
        let (_, length) = notes.range.or(notes.typename)?;
        if !ty.is_pointer() {
            let message = format!("`{}` has a range, but is not a pointer", *item.name);
            self.diagnostics.warning("range-of-value", item.description.span, message);
            return None;
        }
        if (Scope { catalog: self.catalog, members: &owner.members }).is_unfit_as_length(length) {
            let message = format!("`{length}` is not an integer, so `{}` has no known length", *item.name);
            self.diagnostics.warning("bad-range", item.description.span, message);
            return None;
        }
        self.quantity(owner, item, length)
    }

    /// Sets the type, and the keys that stand for its outermost pointer.
    fn shape(
        &mut self,
        owner: &Document,
        item: &Item,
        notes: &Annotations,
        ty: &Declarator,
        member: &mut Member,
    ) {
        let is_field = matches!(owner.kind, Kind::Struct | Kind::Union);
        let is_passed_on = owner.kind == Kind::Callback || item.name.value == "pNext";
        let spell =
            |ty| self.catalog.spell(ty, if is_passed_on { "opaque" } else { "address" }, self.namespace);
        let pointee = ty.pointee();
        let dir = match (&pointee, notes.dir) {
            // A query's answer is an output, even where the old contents matter to one query.
            (Some((_, false)), Some(Direction::Inout)) if member.typed_by.is_some() => Direction::Out,
            (Some((_, false)), Some(dir)) => dir,
            _ => Direction::In,
        };
        let is_void = |pointee: &Declarator| pointee.is_value() && pointee.base == "void";
        let spelled = match &pointee {
            Some((pointee, is_const)) if member.len.is_some() => {
                member.r#const = (dir == Direction::In && !is_const).then_some(false);
                member.dir = (dir != Direction::In).then(|| Spanned::new(dir, item.description.span));
                if is_void(pointee) { "bytes".to_owned() } else { spell(pointee) }
            }
            Some((pointee, _)) if dir != Direction::In && !is_field && !is_void(pointee) => {
                member.dir = Some(Spanned::new(dir, item.description.span));
                spell(pointee)
            }
            _ => spell(ty),
        };
        if owner.kind == Kind::Function && ty.is_const && ty.is_value() {
            member.r#const = Some(true);
        }
        member.r#type = Some(Spanned::new(spelled, item.ty.span));
        if !is_field && notes.dir == Some(Direction::Out) && ty.is_value() {
            let message = format!("`{}` is marked `[out]`, but is passed by value", *item.name);
            self.diagnostics
                .warning("output-by-value", item.description.span, message)
                .help("it is read as `[in]`");
        }
    }

    fn ownership(
        &self,
        function: &Document,
        notes: &Annotations,
        ty: &Declarator,
        member: &Member,
    ) -> Option<Ownership> {
        let is_handle = self.catalog.kind_of(&ty.base) == Some(Kind::Handle);
        let is_address = member.r#type.as_ref().is_some_and(|ty| ty.ends_with("address"));
        let dir = member.dir.as_ref().map_or(Direction::In, |dir| dir.value);
        // Level Zero has `[release]` but no `[alloc]`.
        let allocates = function.name.contains(if is_handle { "Create" } else { "Alloc" })
            && !function.name.contains("Get");
        let owns = notes.owns.or((dir == Direction::Out && allocates).then_some(Ownership::New))?;
        ((is_handle || is_address) && (owns == Ownership::New) == (dir != Direction::In)).then_some(owns)
    }

    fn add_bounds(&mut self, owner: &Document, item: &Item, notes: &Annotations, member: &mut Member) {
        let Some((offset, size)) = notes.bounds else { return };
        if member.r#type.as_ref().is_some_and(|ty| ty.ends_with("address")) {
            let end = if offset == "0" { size.to_owned() } else { format!("({offset}) + ({size})") };
            member.extent = self.quantity(owner, item, &end);
            return;
        }
        let check = match (Scope { catalog: self.catalog, members: &owner.members }).is_struct(size) {
            true if owner.name.contains("Image") => "image_rect",
            true => "buffer_rect",
            false => "buffer_range",
        };
        if let (Some(offset), Some(size)) =
            (self.quantity(owner, item, offset), self.quantity(owner, item, size))
        {
            member.bounds.0.push((Spanned::new(check.to_owned(), size.span), List(vec![offset, size])));
        }
    }

    fn quantity(&mut self, owner: &Document, item: &Item, text: &str) -> Option<Text> {
        let span = item.description.span;
        match (Scope { catalog: self.catalog, members: &owner.members }).quantity(text) {
            Ok(quantity) => return Some(Spanned::new(quantity, span)),
            Err(Untranslated::Unknown(name)) => self.report_unknown_member(owner, &name, span),
            Err(Untranslated::Unsupported) => {
                self.diagnostics.warning("bad-range", span, format!("`{text}` is not a length"));
            }
        }
        None
    }

    /// Adds what upstream leaves to the order of parameters: a count follows the optional array that it
    /// is the length of, and user data follows its callback.
    fn link_params(&self, function: &Document, params: &mut [(Text, Member)]) {
        let is_output = |member: &Member| member.dir.as_ref().is_some_and(|dir| dir.value == Direction::Out);
        for at in 1..params.len() {
            let [(previous_name, previous), (_, member)] = &mut params[at - 1..=at] else { continue };
            let Some(ty) = &mut member.r#type else { continue };
            if ty.value == "address"
                && self.catalog.kind_of(&function.members[at - 1].ty) == Some(Kind::Callback)
            {
                ty.value = "opaque".to_owned();
                member.data_of = Some(previous_name.clone());
            } else if matches!(ty.as_str(), "u32" | "usize")
                && is_output(member)
                && member.len.is_none()
                && is_output(previous)
                && previous.len.is_some()
            {
                member.total_of = Some(previous_name.clone());
            }
        }
    }
}
