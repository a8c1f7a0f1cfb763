//! What becomes of a parameter in an adapter's method.

use super::{Seen, is_plain, kind_of};
use crate::model::Member;
use crate::plan::{Length, Shape, Siblings, Size};

pub enum Serving<'a> {
    /// The method reads it, as [`Siblings::seen`] says.
    Input,
    /// Another argument carries it along.
    Absorbed,
    /// The place for the answer to `query`. Without a `room`, any answer fits.
    Reply {
        query: &'a Member,
        room: Option<Size>,
    },
    /// An array of this much room, which the method fills.
    Listing(Size),
    Output,
    /// A plain value that is read and written.
    Updated,
    /// A handle that may be passed in, or else is made.
    Reusable,
}

impl<'a> Siblings<'a> {
    pub fn serving(self, param: &'a Member) -> Serving<'a> {
        let is_carried = param.data_of.is_some()
            || self.is_implied_length(param)
            || self.members.iter().any(|other| self.carries(other, param));
        if is_carried { Serving::Absorbed } else { self.own_serving(param) }
    }

    fn own_serving(self, param: &'a Member) -> Serving<'a> {
        let api = self.api;
        match self.shape(param) {
            Shape::Answer { length, query, .. } if self.is_reply(param, query) => {
                match (length, length.size(api)) {
                    (Length::Unknown, _) => Serving::Reply { query, room: None },
                    (_, None) => Serving::Input,
                    (_, room) => Serving::Reply { query, room },
                }
            }
            Shape::Filled { length, .. } => length.size(api).map_or(Serving::Input, Serving::Listing),
            Shape::Output => Serving::Output,
            Shape::Updated if is_plain(api, &param.ty) => Serving::Updated,
            Shape::Updated if kind_of(api, &param.ty).is_some() => Serving::Reusable,
            _ => Serving::Input,
        }
    }

    /// A method answers only its function's first query.
    fn is_reply(self, answer: &'a Member, query: &Member) -> bool {
        let first = self.find(|other| matches!(self.shape(other), Shape::Answer { .. }));
        first.is_some_and(|first| first.name == answer.name)
            && self.queries_answered_in(answer).is_some()
            && !query.is_indirect()
    }

    /// Whether `count` is the length of an array whose slice says it already.
    fn is_implied_length(self, count: &'a Member) -> bool {
        self.arrays_counted_by(count)
            .any(|array| self.is_bare_slice(array) && !matches!(self.seen(array), Seen::Raw))
    }

    /// Whether the argument for `carrier` has all that `param` says.
    fn carries(self, carrier: &'a Member, param: &Member) -> bool {
        let is_param = |other: &Member| other.name == param.name;
        let is_extent = || {
            param.total_of.as_ref() == Some(&carrier.name) || self.own_count(carrier).is_some_and(is_param)
        };
        match self.own_serving(carrier) {
            Serving::Reply { query, .. } => is_param(query) || is_extent(),
            Serving::Listing(_) => is_extent(),
            _ => {
                carrier.item_lens.as_ref() == Some(&param.name)
                    && matches!(self.seen(carrier), Seen::Slices { .. } | Seen::Slice(_))
            }
        }
    }
}
