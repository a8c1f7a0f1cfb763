//! YAML to documents, with their tags expanded.

use super::config::Section;
use super::document::{Document, Item, Kind, Outcome};
use crate::diagnostic::Diagnostics;
use crate::model::Version;
use crate::read::decode::Decode;
use crate::read::syntax::Text;
use crate::read::yaml::{Node, Value};
use crate::source::Spanned;

/// Upstream's generator emits nothing of this version: it marks drafts.
const DRAFT: Version = Version { major: 9999, minor: 0 };

const COMMON_KEYS: &str = "type name desc details version ordinal class condition analogue todo requires";
const ITEM_KEYS: &str = "name type desc details version value init tag todo";

/// Each `type`, and the keys that it has beyond the common ones.
const KINDS: [(&str, Kind, &str); 14] = [
    ("header", Kind::Header, ""),
    ("macro", Kind::Macro, "value altvalue params returns"),
    ("typedef", Kind::Typedef, "value params returns"),
    ("handle", Kind::Handle, "alias loader_only"),
    ("enum", Kind::Enum, "etors extend typed_etors max_id"),
    ("struct", Kind::Struct, "members base"),
    ("default_struct", Kind::Preset, "members base"),
    ("union", Kind::Union, "members tag base"),
    ("callback", Kind::Callback, "params returntype convention"),
    ("fptr_typedef", Kind::Callback, "params return"),
    ("function", Kind::Function, "params returns return_type return_desc decl loader_only hash id"),
    ("class", Kind::Class, "attribute owner base members"),
    ("env", Kind::Ignored, "category values default"),
    ("manifest", Kind::Ignored, "backend device_types"),
];

pub struct Reader<'a> {
    pub section: &'a Section,
    pub diagnostics: &'a mut Diagnostics,
}

impl Reader<'_> {
    /// `None` for a draft, and after a fault.
    pub fn document(&mut self, node: &Node) -> Option<Document> {
        let kind = match self.kind(node)? {
            Kind::Typedef if node.get("params").is_some() => Kind::Callback,
            kind => kind,
        };
        let version = self.version(node);
        if version.as_ref().is_some_and(|version| version.value >= DRAFT) {
            return None;
        }
        let mut name = if kind == Kind::Header { Text::default() } else { self.required(node, "name")? };
        if kind.is_in_c() {
            self.check_description(node, &name);
        }
        let class = self.text(node, if kind == Kind::Class { "name" } else { "class" });
        if let (Kind::Function, Some(class)) = (kind, &class) {
            name.value.insert_str(0, class);
        }
        let members = match kind {
            Kind::Struct | Kind::Union => self.items(node, "members"),
            Kind::Preset => {
                self.list(node, "members").iter().filter_map(|field| self.initialised(field)).collect()
            }
            // Level Zero's runtime section may say in a word that there are none.
            Kind::Function if node.get("params").and_then(Node::as_str).is_some_and(means_none) => Vec::new(),
            Kind::Function | Kind::Callback => self.items(node, "params").into_iter().map(decayed).collect(),
            _ => Vec::new(),
        };
        let value = match kind {
            Kind::Macro | Kind::Typedef => Some(self.required(for_this_platform(node), "value")?),
            _ => self.text(node, "alias"),
        };
        Some(Document {
            description: self.description(node),
            details: self.list(node, "details").iter().flat_map(|detail| self.paragraphs(detail)).collect(),
            ordinal: self.decode(node, "ordinal"),
            id: self.decode(node, "id"),
            condition: self.text(node, "condition"),
            other_value: self.text(node, "altvalue"),
            base: match kind {
                Kind::Struct | Kind::Union => self.text(node, "base"),
                Kind::Preset => self.required(node, "base"),
                _ => None,
            },
            return_type: self.return_type(node, kind),
            loader_only: self.decode(node, "loader_only").unwrap_or_default(),
            extend: self.decode(node, "extend").unwrap_or_default(),
            typed: self.decode(node, "typed_etors").unwrap_or_default(),
            enumerators: self.items(node, "etors"),
            outcomes: if kind == Kind::Function { self.outcomes(node) } else { Vec::new() },
            kind,
            name,
            class,
            version,
            value,
            members,
        })
    }

    fn kind(&mut self, node: &Node) -> Option<Kind> {
        let written = self.required(node, "type")?;
        let Some((_, kind, keys)) = KINDS.iter().find(|(name, ..)| *name == *written) else {
            let message = format!("`{}` is not a type of document", *written);
            self.diagnostics
                .error("unknown-word", written.span, message)
                .suggest(&written, KINDS.map(|it| it.0));
            return None;
        };
        self.report_unknown_keys(node, COMMON_KEYS.split(' ').chain(keys.split(' ')));
        Some(*kind)
    }

    fn report_unknown_keys<'k>(&mut self, node: &Node, known: impl Iterator<Item = &'k str> + Clone) {
        for (key, _) in node.as_mapping().unwrap_or_default() {
            if !known.clone().any(|known| known == **key) {
                let message = format!("unknown key `{}`, which is passed over", **key);
                self.diagnostics.warning("unknown-key", key.span, message).suggest(key, known.clone());
            }
        }
    }

    fn check_description(&mut self, owner: &Node, name: &Text) {
        if owner.get("desc").is_none_or(Node::is_null) {
            self.diagnostics
                .warning("missing-doc", name.span, format!("`{}` has no description", **name))
                .help("add `desc`, with a sentence that says what it is");
        }
    }

    fn items(&mut self, owner: &Node, key: &str) -> Vec<Item> {
        self.list(owner, key).iter().filter_map(|node| self.item(node, key != "etors")).collect()
    }

    fn item(&mut self, node: &Node, has_type: bool) -> Option<Item> {
        self.report_unknown_keys(node, ITEM_KEYS.split(' '));
        let is_draft = self.version(node).is_some_and(|version| version.value >= DRAFT);
        if is_draft && has_type {
            return None;
        }
        let mut name = self.required(node, "name")?;
        self.check_description(node, &name);
        let mut ty = if has_type { self.required(node, "type")? } else { Text::default() };
        if let Some(lengths) = name.find('[') {
            ty.value += &name.value.split_off(lengths);
        }
        let (value, tag) = (self.text(node, "value"), self.text(node, "tag"));
        Some(Item {
            name,
            description: self.description(node),
            ty,
            value,
            c_name: String::new(),
            tag,
            is_draft,
        })
    }

    /// A field of a preset.
    fn initialised(&mut self, node: &Node) -> Option<Item> {
        let field = self.item(node, true)?;
        Some(Item { value: self.text(node, "init"), ..field })
    }

    /// Level Zero also writes `returns` as a mapping that has the type.
    fn return_type(&mut self, owner: &Node, kind: Kind) -> Option<Text> {
        let keyed = ["return", "returntype", "return_type"].iter().find_map(|key| self.text(owner, key));
        let of_typedef = owner.get("returns").or(owner.get("value")).filter(|_| kind == Kind::Callback);
        keyed.or_else(|| self.text(owner.get("returns")?, "type")).or_else(|| self.scalar(of_typedef?))
    }

    fn outcomes(&mut self, function: &Node) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for node in self.list(function, "returns").iter().filter(|node| node.get("type").is_none()) {
            outcomes.extend(self.scalar(node).map(|result| Outcome { result, conditions: Vec::new() }));
            for (result, conditions) in node.as_mapping().unwrap_or_default() {
                let result = Spanned::new(self.section.expand(result), result.span);
                outcomes.push(Outcome { result, conditions: self.paragraphs(conditions) });
            }
        }
        outcomes
    }

    /// Of a description with a text for each version, the latest.
    fn description(&mut self, owner: &Node) -> Text {
        let versions = owner.get("desc").and_then(Node::as_mapping).unwrap_or_default();
        let latest = versions.iter().max_by_key(|(version, _)| parse_version(version)).map(|(_, text)| text);
        let text = latest.or(owner.get("desc")).and_then(|node| self.scalar(node));
        text.unwrap_or(Spanned::new(String::new(), owner.span))
    }

    /// All the text in a node. A key is a version, or a sentence that introduces a list.
    fn paragraphs(&self, node: &Node) -> Vec<Text> {
        match &node.value {
            Value::Sequence(items) => items.iter().flat_map(|item| self.paragraphs(item)).collect(),
            Value::Mapping(entries) => {
                let heading = |key: &Text| {
                    parse_version(key).is_none().then(|| Spanned::new(self.section.expand(key), key.span))
                };
                entries
                    .iter()
                    .flat_map(|(key, value)| heading(key).into_iter().chain(self.paragraphs(value)))
                    .collect()
            }
            _ => self.scalar(node).into_iter().collect(),
        }
    }

    fn version(&mut self, owner: &Node) -> Option<Spanned<Version>> {
        let written = self.text(owner, "version")?;
        let version = parse_version(&written);
        if version.is_none() {
            self.diagnostics.error("bad-version", written.span, format!("`{}` is not MAJOR.MINOR", *written));
        }
        Some(Spanned::new(version?, written.span))
    }

    fn list<'n>(&mut self, owner: &'n Node, key: &str) -> &'n [Node] {
        let Some(node) = owner.get(key).filter(|node| !node.is_null()) else { return &[] };
        node.as_sequence().unwrap_or(std::slice::from_ref(node))
    }

    fn decode<T: Decode>(&mut self, owner: &Node, key: &str) -> Option<T> {
        T::decode(owner.get(key)?, self.diagnostics)
    }

    fn required(&mut self, owner: &Node, key: &str) -> Option<Text> {
        if owner.get(key).is_none_or(Node::is_null) {
            let span = owner.as_mapping().and_then(<[_]>::first).map_or(owner.span, |(first, _)| first.span);
            self.diagnostics.error("missing-key", span, format!("`{key}` is missing here"));
        }
        self.text(owner, key)
    }

    fn text(&mut self, owner: &Node, key: &str) -> Option<Text> {
        let node = owner.get(key).filter(|node| !node.is_null())?;
        if node.as_str().is_none() {
            self.diagnostics.error(
                "wrong-shape",
                node.span,
                format!("`{key}` is {}, not text", node.describe()),
            );
        }
        self.scalar(node)
    }

    fn scalar(&self, node: &Node) -> Option<Text> {
        Some(Spanned::new(self.section.expand(node.as_str()?.trim()), node.span))
    }
}

fn means_none(word: &str) -> bool {
    ["", "none", "void"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// A parameter that is declared as an array is a pointer.
fn decayed(mut param: Item) -> Item {
    if let Some((item, lengths)) = param.ty.split_once('[').filter(|(_, lengths)| !lengths.contains('[')) {
        param.ty.value = format!("{item}*{}", lengths.split_once(']').map_or("[", |(_, rest)| rest));
    }
    param
}

/// A `value` may be a list of cases, each for one platform or for `else`.
fn for_this_platform(owner: &Node) -> &Node {
    let cases = owner.get("value").and_then(Node::as_sequence).unwrap_or_default();
    let fits =
        |case: &&Node| case.get("if").and_then(Node::as_str).is_none_or(|platform| platform == "Linux");
    cases.iter().find(fits).unwrap_or(owner)
}

fn parse_version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version { major: major.parse().ok()?, minor: minor.parse().ok()? })
}
