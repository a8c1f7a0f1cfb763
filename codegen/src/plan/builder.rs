//! A struct as constructors, setters and getters, so that no count can disagree with its array.

use super::namer::{Claim, Namer, Naming};
use super::{Passing, Signature, Types, Value};
use crate::model::names::snake;
use crate::model::{EnumeratorId, Member, Ownership, Role, TypeId};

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
    pub fn new(types: &Types<'a>, id: TypeId, namings: &mut Vec<Naming>) -> Option<Self> {
        let api = types.api;
        let structure = api[id].as_struct()?;
        let names = Member::short_names(&structure.fields);
        let own = structure.fields.iter().zip(names.iter().map(String::as_str));
        let own: Vec<Named> = own.filter(|(field, _)| field.role.is_none()).collect();
        let tagged = tagged_union(&own);
        let arms = tagged.and_then(|(_, union)| api.definition(&union.ty)).map_or(&[][..], |it| it.fields());

        let is_chosen = |field: &Member| {
            tagged.is_some_and(|(tag, union)| [&tag.name, &union.name].contains(&&field.name))
        };
        let is_plain = !types.borrows(id);
        let is_required = |(field, _): &Named| {
            is_plain
                || !field.optional && types.has_pointer(field, false)
                || arms.iter().any(|arm| count_name(arm) == Some(&field.name))
        };
        let (required, optional): (Vec<_>, Vec<_>) =
            clusters(own.iter().filter(|(field, _)| !is_chosen(field)))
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
            let value =
                types.received(&field.ty, Ownership::Borrowed).filter(|_| !types.has_pointer(field, true))?;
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
        let mut builder = Self { id, constructors, setters, getters, next: next_of(id), roots };
        let settled = builder.settle_names(types);
        // Without a break, only a tagged union can gain members: one constructor for each new enumerator.
        if tagged.is_some() {
            namings.extend(settled);
        }
        Some(builder)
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
            if signature.states_a_count() {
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
            if signature.states_a_count() {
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

fn count_name(array: &Member) -> Option<&str> {
    array.len.as_ref()?.as_member()
}

/// The struct's one tagged union, after its tag. Of several, each is left as C has it.
fn tagged_union<'a>(fields: &[Named<'a, '_>]) -> Option<(&'a Member, &'a Member)> {
    let mut unions = fields.iter().filter_map(|(field, _)| Some((field.tagged_by.as_ref()?, *field)));
    let (tag, union) = unions.next().filter(|_| unions.next().is_none())?;
    Some((fields.iter().find(|(field, _)| field.name == *tag)?.0, union))
}

/// The fields in groups that are set together: a count with its arrays, and each other alone.
fn clusters<'a: 'n, 'n>(fields: impl Iterator<Item = &'n Named<'a, 'n>>) -> Vec<Vec<Named<'a, 'n>>> {
    let mut clusters = indexmap::IndexMap::<&str, Vec<Named>>::new();
    for named @ (field, _) in fields {
        clusters.entry(count_name(field).unwrap_or(&field.name)).or_default().push(*named);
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
