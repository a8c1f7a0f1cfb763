//! A program binary: a shared object of kernels.

use elf::abi::{ET_DYN, PT_LOAD, STT_FUNC, STT_OBJECT};
use elf::endian::NativeEndian;
use elf::{ElfBytes, ParseError};
use std::collections::BTreeMap;
use ur_adapter::{Code, Error, Result};
use ur_adapter_kit::headroom;

pub const KERNEL_PREFIX: &str = "ur_kernel_";

pub struct SharedObject {
    pub bytes: Vec<u8>,
    pub kernels: Vec<String>,
    /// The size of each exported variable.
    pub variables: BTreeMap<String, usize>,
}

impl SharedObject {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let invalid =
            |why| Error::new(Code::ERROR_INVALID_BINARY, format!("the binary is no shared object: {why}"));
        match Self::read_symbols(bytes) {
            Ok(Some(object)) => Ok(Self { bytes: headroom::copy_of(bytes)?, ..object }),
            Ok(None) => Err(invalid("it exports nothing".into())),
            Err(error) => Err(invalid(error.to_string())),
        }
    }

    fn read_symbols(bytes: &[u8]) -> Result<Option<Self>, ParseError> {
        let file = ElfBytes::<NativeEndian>::minimal_parse(bytes)?;
        // The dynamic linker maps a file that is cut short, and the process then dies of SIGBUS.
        if let Some(segments) = file.segments() {
            for segment in segments.iter().filter(|segment| segment.p_type == PT_LOAD) {
                file.segment_data(&segment)?;
            }
        }
        let Some((symbols, names)) = file.dynamic_symbol_table()? else { return Ok(None) };
        if file.ehdr.e_type != ET_DYN {
            return Ok(None);
        }
        let mut object = Self { bytes: Vec::new(), kernels: Vec::new(), variables: BTreeMap::new() };
        for symbol in symbols.iter().filter(|symbol| !symbol.is_undefined()) {
            let name = names.get(symbol.st_name as usize)?;
            match symbol.st_symtype() {
                STT_FUNC => {
                    if let Some(kernel) = name.strip_prefix(KERNEL_PREFIX) {
                        object.kernels.push(kernel.to_owned());
                    }
                }
                STT_OBJECT => {
                    object.variables.insert(name.to_owned(), symbol.st_size as usize);
                }
                _ => {}
            }
        }
        object.kernels.sort();
        Ok(Some(object))
    }
}
