//! The values of the keys that choose among a few words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    In,
    Out,
    Inout,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ownership {
    /// No reference changes hands.
    #[default]
    Borrowed,
    /// The caller receives a reference, or an allocation, that it must give back.
    New,
    /// The caller receives a handle that is never freed: retaining and releasing it are harmless.
    Permanent,
    Retain,
    Release,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Implementer {
    #[default]
    Adapter,
    Loader,
    /// The loader answers, with the help of each adapter's function of the same name.
    Both,
}

/// Where digits part the words of a name such as `Im2Col` or `Fill2D`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Digits {
    /// They stay with the word that they belong to: `im2_col`, `fill_2d`.
    #[default]
    Attached,
    /// They start a word after a small letter: `im_2_col`, `fill_2d`.
    StartWord,
    /// They end a word before a capital: `im2_col`, `fill2_d`.
    EndWord,
}

/// A part that generated code plays itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The field that says which struct this is.
    Tag,
    /// The field that points to the next struct of the chain.
    Next,
    /// The query for a handle's reference count.
    ReferenceCount,
    /// The function that gives the calling thread's last error.
    LastError,
    /// The query that tells whether a handle's work has ended, and each answer that says so.
    Ended,
}
