//! The facts that a compiler passes beside a binary, each named `SYMBOL@TAG`.

use std::collections::HashMap;
use std::ffi::{CStr, CString};
use ur_adapter::query::KernelGroupInfo;
use ur_adapter::types::{ProgramMetadataValue as Value, ProgramProperties};
use ur_adapter::{Answered, Code, Error, Result};

/// What a kernel's source demands of its launches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct KernelMetadata {
    pub required_size: Option<[usize; 3]>,
    pub max_size: Option<[usize; 3]>,
    /// The most work-items in a group, whatever its shape.
    pub max_items: Option<usize>,
    pub sub_group_size: Option<u32>,
}

impl KernelMetadata {
    /// Answers the queries about what the source demands.
    pub fn answer(&self, query: KernelGroupInfo<'_>) -> Result<Answered> {
        Ok(match query {
            KernelGroupInfo::CompileWorkGroupSize(reply) => reply.set(self.required_size.unwrap_or_default()),
            KernelGroupInfo::CompileMaxWorkGroupSize(reply) => reply.set(self.max_size.unwrap_or_default()),
            KernelGroupInfo::CompileMaxLinearWorkGroupSize(reply) => {
                reply.set(self.max_items.unwrap_or_default())
            }
            _ => return Err(Error::unsupported_query()),
        })
    }
}

#[derive(Debug, Clone, Default)]
pub struct Metadata {
    kernels: HashMap<Vec<u8>, KernelMetadata>,
    globals: HashMap<Vec<u8>, CString>,
}

impl Metadata {
    /// Reads the tags that adapters know, and passes over the rest.
    pub fn parse(properties: Option<&ProgramProperties>) -> Result<Self> {
        let mut metadata = Self::default();
        let Some(properties) = properties else { return Ok(metadata) };
        for entry in properties.metadatas()? {
            metadata.add(entry.name()?, &entry.value()?)?;
        }
        Ok(metadata)
    }

    /// Adds another program's, for a link.
    pub fn merge(&mut self, other: &Self) {
        self.kernels.extend(other.kernels.clone());
        self.globals.extend(other.globals.clone());
    }

    pub fn kernel(&self, name: &CStr) -> KernelMetadata {
        self.kernels.get(name.to_bytes()).copied().unwrap_or_default()
    }

    /// The symbol of the global variable that callers know as `name`: the mapped one, else `name` itself.
    pub fn global_symbol<'a>(&'a self, name: &'a CStr) -> &'a CStr {
        self.globals.get(name.to_bytes()).map_or(name, CString::as_c_str)
    }

    fn add(&mut self, name: &CStr, value: &Value<'_>) -> Result<()> {
        let mut parts = name.to_bytes().rsplitn(2, |byte| *byte == b'@');
        let (Some(tag), Some(symbol)) = (parts.next(), parts.next()) else { return Ok(()) };
        let bad = |code, expected| Error::new(code, format!("the metadata {name:?} is not {expected}"));
        let sizes =
            || sizes(value).ok_or_else(|| bad(Code::ERROR_INVALID_WORK_GROUP_SIZE, "one to three sizes"));
        let number = || number(value).ok_or_else(|| bad(Code::ERROR_INVALID_VALUE, "a number"));
        match tag {
            b"reqd_work_group_size" => self.kernel_mut(symbol).required_size = Some(sizes()?),
            b"max_work_group_size" => self.kernel_mut(symbol).max_size = Some(sizes()?),
            b"max_linear_work_group_size" => self.kernel_mut(symbol).max_items = Some(number()? as usize),
            b"reqd_sub_group_size" => self.kernel_mut(symbol).sub_group_size = Some(number()? as u32),
            b"global_id_mapping" => {
                let mapped = text(value).ok_or_else(|| bad(Code::ERROR_INVALID_VALUE, "a symbol's name"))?;
                self.globals.insert(symbol.to_vec(), mapped);
            }
            _ => {}
        }
        Ok(())
    }

    fn kernel_mut(&mut self, symbol: &[u8]) -> &mut KernelMetadata {
        self.kernels.entry(symbol.to_vec()).or_default()
    }
}

/// A byte array without the 64-bit length that it starts with.
fn payload<'a>(value: &Value<'a>) -> Option<&'a [u8]> {
    if let Value::ByteArray(bytes) = value { bytes.get(size_of::<u64>()..) } else { None }
}

fn sizes(value: &Value<'_>) -> Option<[usize; 3]> {
    let (given @ ([_] | [_, _] | [_, _, _]), []) = payload(value)?.as_chunks() else { return None };
    let sizes = [0, 1, 2].map(|axis| given.get(axis).map_or(1, |size| u32::from_ne_bytes(*size) as usize));
    if sizes.contains(&0) { None } else { Some(sizes) }
}

fn number(value: &Value<'_>) -> Option<u64> {
    match value {
        Value::Uint32(number) => Some(u64::from(*number)),
        Value::Uint64(number) => Some(*number),
        _ => None,
    }
}

fn text(value: &Value<'_>) -> Option<CString> {
    match value {
        Value::String(text) => Some((*text).to_owned()),
        _ => CString::new(payload(value)?.split(|byte| *byte == 0).next()?).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(payload: &[u8]) -> Vec<u8> {
        [&(payload.len() as u64 * 8).to_ne_bytes(), payload].concat()
    }

    #[test]
    fn a_name_is_split_at_its_last_at_sign_and_sizes_are_padded() {
        let mut metadata = Metadata::default();
        let sizes = bytes([8_u32, 4].map(u32::to_ne_bytes).as_flattened());
        metadata.add(c"a@b@reqd_work_group_size", &Value::ByteArray(&sizes)).unwrap();
        metadata.add(c"a@b@max_linear_work_group_size", &Value::Uint32(64)).unwrap();
        metadata.add(c"a@b@unknown", &Value::Uint32(1)).unwrap();
        let expected =
            KernelMetadata { required_size: Some([8, 4, 1]), max_items: Some(64), ..Default::default() };
        assert_eq!(metadata.kernel(c"a@b"), expected);
        assert_eq!(metadata.kernel(c"a"), KernelMetadata::default());
    }

    #[test]
    fn sizes_that_are_missing_cut_short_zero_or_too_many_are_refused() {
        for value in [vec![0; 3], bytes(&[]), bytes(&[1; 6]), bytes(&[0; 4]), bytes(&[1; 16])] {
            let error =
                Metadata::default().add(c"k@max_work_group_size", &Value::ByteArray(&value)).unwrap_err();
            assert_eq!(error.code, Code::ERROR_INVALID_WORK_GROUP_SIZE);
        }
    }

    #[test]
    fn a_global_is_known_by_its_mapping_or_else_by_its_symbol() {
        let mut metadata = Metadata::default();
        metadata.add(c"id@global_id_mapping", &Value::ByteArray(&bytes(b"_Z5count"))).unwrap();
        assert_eq!(metadata.global_symbol(c"id"), c"_Z5count");
        assert_eq!(metadata.global_symbol(c"other"), c"other");
    }
}
