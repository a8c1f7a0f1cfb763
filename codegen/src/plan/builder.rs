//! A struct as constructors, setters and getters, so that no count can disagree with its array.

use super::namer::{Claim, Namer, Naming};
use super::{Passing, Signature, Types, Value, former};
use crate::model::names::snake;
use crate::model::{EnumeratorId, Member, Ownership, Role, TypeId, TypeKind};
use std::collections::BTreeMap;

pub struct Builder<'a> {
    pub id: TypeId,
    pub constructors: Vec<Constructor<'a>>,
    /// Each sets one field, or a count and its arrays.
    pub setters: Vec<(String, Signature<'a>)>,
    pub getters: Vec<(String, &'a Member, Value)>,
    /// The field that points to its chain, or to the rest of the chain that it is in.
    pub next: Option<&'a Member>,
    /// The structs to whose chain it may be added.
    pub roots: Vec<TypeId>,
    /// For a struct that was released with former forms, the members that replace those.
    pub typed: Option<Box<Builder<'a>>>,
    /// The name of each member that is replaced, with that of the one in [`Self::typed`].
    pub superseded: BTreeMap<String, String>,
}

/// Takes the fields that may not be left zero.
pub struct Constructor<'a> {
    pub name: String,
    pub signature: Signature<'a>,
    pub choice: Option<Choice<'a>>,
}

/// One case of a tagged union.
pub struct Choice<'a> {
    pub tag: &'a Member,
    pub value: EnumeratorId,
    pub union: &'a Member,
    /// The signature's last slot is a member of the union.
    pub has_arm: bool,
}

const NEW: &str = "new";

type Named<'a, 'n> = (&'a Member, &'n str);

impl<'a> Builder<'a> {
    /// `former` has the former forms, if the API can have had them.
    pub fn new(
        types: &Types<'a>,
        former: Option<&Types<'a>>,
        id: TypeId,
        namings: &mut Vec<Naming>,
    ) -> Option<Self> {
        let (api, item) = (types.api, &types.api[id].item);
        let current = Self::unnamed(types, id)?;
        let mut builder = match former.and_then(|former| Self::unnamed(former, id)) {
            Some(old) if former::has_them(api, item) => old.beside(current),
            Some(old) => {
                if !old.is_like(&current) || former::is_marked(api, item) {
                    namings.push(former::mark(item, Some(types.name(id))));
                }
                current
            }
            None => current,
        };
        let settled = builder.settle_names(types);
        // Without a break, only a tagged union can gain members: one constructor for each new enumerator.
        if builder.constructors.iter().any(|constructor| constructor.choice.is_some()) {
            namings.extend(settled.iter().cloned());
        }
        builder.name_typed_members(&settled);
        Some(builder)
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Signature<'a>> {
        let both = [self].into_iter().chain(self.typed.as_deref());
        both.flat_map(|it| {
            it.constructors.iter().map(|it| &it.signature).chain(it.setters.iter().map(|it| &it.1))
        })
    }

    /// With the names that its members wish for.
    fn unnamed(types: &Types<'a>, id: TypeId) -> Option<Self> {
        let api = types.api;
        let structure = api[id].as_struct().filter(|_| types.is_record(id))?;
        let fields: Vec<_> =
            structure.fields.iter().map(|field| only_meaning(types, field).unwrap_or(field)).collect();
        let names = Member::short_names(&fields.iter().map(|field| (*field).clone()).collect::<Vec<_>>());
        let own = fields.into_iter().zip(names.iter().map(String::as_str));
        let is_own =
            |field: &Member| !matches!(field.role, Some(Role::Tag | Role::Next)) && !field.is_padding();
        let own: Vec<Named> = own.filter(|(field, _)| is_own(field)).collect();
        let tagged = tagged_union(&own);
        let arms = tagged.and_then(|(_, union)| api.definition(&union.ty)).map_or(&[][..], |it| it.fields());

        let is_chosen = |field: &Member| {
            tagged.is_some_and(|(tag, union)| [&tag.name, &union.name].contains(&&field.name))
        };
        let is_plain = !types.borrows(id);
        // The rest of a struct through which a result arrives says how it does, and a future must be told that.
        let delivers = !types.is_former && structure.fields.iter().any(|field| is_called_once(types, field));
        let is_required = |(field, _): &Named| {
            is_plain
                || delivers && !types.has_pointer(field, true)
                || is_needed(types, field)
                || arms.iter().any(|arm| count_name(arm) == Some(&field.name))
        };
        let (required, optional): (Vec<_>, Vec<_>) =
            clusters(types, own.iter().filter(|(field, _)| !is_chosen(field)))
                .into_iter()
                .partition(|cluster| cluster.iter().any(is_required));
        let required = required.concat();

        let constructors = match tagged {
            Some(tagged) => choices(types, id, tagged, &required),
            None => vec![Constructor {
                name: NEW.to_owned(),
                signature: Signature::of_fields(types, id, &required),
                choice: None,
            }],
        };
        let getter = |(field, name): &Named<'a, '_>| {
            let value = types.received(&field.ty, Ownership::Borrowed)?;
            if types.has_pointer(field, true) {
                return None;
            }
            Some(((*name).to_owned(), *field, value))
        };
        let getters = own.iter().filter_map(getter).collect();
        let setter = |cluster: &Vec<Named<'a, '_>>| {
            let signature = Signature::of_fields(types, id, cluster);
            let subject = signature.given().find(|slot| !matches!(slot.passing, Passing::Stated(_)));
            let subject = subject.map_or("", |slot| &slot.name);
            (format!("with_{subject}"), signature)
        };
        let next_of = |id: TypeId| api[id].as_struct()?.field_with(Role::Next);
        // A link has no chain of its own, so adding it to one loses nothing.
        let is_root = |root: &TypeId| {
            next_of(*root).is_some() && api[*root].as_struct().is_some_and(|it| it.extends.is_empty())
        };
        let mut roots: Vec<_> = structure.extends.iter().copied().filter(is_root).collect();
        roots.sort();
        roots.dedup();
        roots.retain(|_| next_of(id).is_some());
        let setters = optional.iter().map(setter).collect();
        let (next, superseded) = (next_of(id), BTreeMap::new());
        Some(Self { id, constructors, setters, getters, next, roots, typed: None, superseded })
    }

    /// Replaces the name that each member wishes for with the one that it gets.
    fn settle_names(&mut self, types: &Types) -> Vec<Naming> {
        let (api, owner) = (types.api, &types.api[self.id].item.c_name);
        let (mut claims, mut names) = (Vec::new(), Vec::new());
        let mut claim = |part: String, wishes, is_released| {
            claims.push(Claim { subject: format!("{owner}.{part}"), wishes, is_released });
        };
        let is_released = api.released.has(owner);
        let mut counted = Vec::new();
        for Constructor { name, choice, signature } in &mut self.constructors {
            if signature.states_a_count() && api.library.is_none() {
                let part = choice.as_ref().map_or(NEW, |choice| &api[choice.value].item.c_name);
                counted.push((part.to_owned(), name.clone(), signature));
            }
            let Some(choice) = choice else { continue };
            let case = &api[choice.value].item.c_name;
            claim(
                case.clone(),
                vec![name.clone(), format!("of_{name}")],
                is_released && api.released.has(case),
            );
            names.push(name);
        }
        for (name, field, _) in &mut self.getters {
            claim(format!("{}.get", field.name), vec![name.clone(), format!("get_{name}")], is_released);
            names.push(name);
        }
        for (name, signature) in &mut self.setters {
            let part = format!("{}.set", signature.slots[0].member.name);
            if signature.states_a_count() && api.library.is_none() {
                counted.push((part.clone(), name.clone(), signature));
            }
            claim(part, vec![name.clone()], is_released);
            names.push(name);
        }
        for (part, name, signature) in counted {
            claims.push(
                Claim { subject: format!("{owner}.{part}"), wishes: vec![name], is_released }.counted(),
            );
            names.push(signature.counted_name.insert(String::new()));
        }
        let mut namer = Namer::of_members();
        namer.take(&[NEW.to_owned()]);
        let settled = namer.settle(&api.released, Some(types.owner(self.id)), &claims);
        for (name, naming) in names.into_iter().zip(&settled) {
            *name = naming.own_name();
        }
        settled
    }
}

/// The first member of an anonymous union whose members are all alike, and so are names for one field.
fn only_meaning<'a>(types: &Types<'a>, field: &Member) -> Option<&'a Member> {
    let TypeKind::Union(arms) = &types.api.definition(&field.ty)?.kind else { return None };
    let first = arms.first()?;
    let is_alike = |arm: &Member| {
        let is_simple = !arm.is_indirect() && arm.bits.is_none() && arm.todo.is_none() && !arm.is_anonymous;
        is_simple && arm.ty == first.ty && arm.optional == first.optional && arm.data_of.is_none()
    };
    let is_free = field.is_anonymous && field.tagged_by.is_none() && field.todo.is_none();
    (is_free && arms.iter().all(is_alike)).then_some(first)
}

/// Whether a field of a struct that holds pointers may not be left zero.
fn is_needed(types: &Types, field: &Member) -> bool {
    match types.given(&field.ty) {
        _ if field.todo.is_some() => true,
        Some(Value::View(id)) if !field.is_indirect() => !types.view_fields(id).0.optional,
        // A callback that is called once is how a result arrives, so there is no use in leaving it out.
        _ if is_called_once(types, field) => !field.optional || !types.is_former,
        _ => {
            !field.optional && types.has_pointer(field, false) && (types.is_former || field.data_of.is_none())
        }
    }
}

fn is_called_once(types: &Types, field: &Member) -> bool {
    types.api.definition(&field.ty).and_then(|it| it.as_callback()).is_some_and(|callback| callback.once)
}

fn count_name(array: &Member) -> Option<&str> {
    array.len.as_ref()?.as_member()
}

/// The struct's one tagged union, after its tag. Of several, each is left as C has it.
fn tagged_union<'a>(fields: &[Named<'a, '_>]) -> Option<(&'a Member, &'a Member)> {
    let mut unions = fields.iter().filter_map(|(field, _)| Some((field.tagged_by.as_ref()?, *field)));
    let (tag, union) = unions.next().filter(|_| unions.next().is_none())?;
    Some((fields.iter().find(|(field, _)| field.name == *tag)?.0, union))
}

/// The fields in groups that are set together: a count with its arrays, a callback with its user data, and each
/// other alone.
fn clusters<'a: 'n, 'n>(
    types: &Types,
    fields: impl Iterator<Item = &'n Named<'a, 'n>>,
) -> Vec<Vec<Named<'a, 'n>>> {
    let mut clusters = indexmap::IndexMap::<&str, Vec<Named>>::new();
    for named @ (field, _) in fields {
        let callback = field.data_of.as_deref().filter(|_| !types.is_former);
        clusters.entry(count_name(field).or(callback).unwrap_or(&field.name)).or_default().push(*named);
    }
    clusters.into_values().collect()
}

fn choices<'a>(
    types: &Types<'a>,
    id: TypeId,
    (tag, union): (&'a Member, &'a Member),
    required: &[Named<'a, '_>],
) -> Vec<Constructor<'a>> {
    let api = types.api;
    let (Some(enumeration), Some(definition)) = (api.named(&tag.ty), api.definition(&union.ty)) else {
        return Vec::new();
    };
    let values = api[enumeration].as_enum().map_or(&[][..], |it| &it.values);
    let constructor = |index| {
        let value = EnumeratorId { enumeration, index };
        let arm = definition
            .fields()
            .iter()
            .find(|arm| arm.when.is_some_and(|when| api[when].value == api[value].value));
        let arm_name = arm.map(Member::plain_name).unwrap_or_default();
        let mut fields = required.to_vec();
        fields.extend(arm.map(|arm| (arm, arm_name.as_str())));
        Constructor {
            name: snake(&api[value].item.name),
            signature: Signature::of_fields(types, id, &fields),
            choice: Some(Choice { tag, value, union, has_arm: arm.is_some() }),
        }
    };
    (0..values.len()).filter(|index| !values[*index].derived).map(constructor).collect()
}
