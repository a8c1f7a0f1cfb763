//! A program binary: a shared object of kernels, and the same once it is loaded.

use crate::launch::Entry;
use crate::link;
use elf::abi::{ET_DYN, PT_LOAD, STT_FUNC, STT_OBJECT};
use elf::endian::NativeEndian;
use elf::{ElfBytes, ParseError};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use std::collections::BTreeMap;
use std::error::Error as _;
use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Arc;
use ur_adapter::{Address, Code, Error, Result};
use ur_adapter_kit::headroom;

const KERNEL_PREFIX: &str = "ur_kernel_";
const ARG_COUNT_PREFIX: &str = "ur_arg_count_";

pub struct Image {
    pub bytes: Vec<u8>,
    pub kernels: Vec<String>,
    /// The size of each exported variable.
    variables: BTreeMap<String, usize>,
}

impl Image {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let invalid =
            |why| Error::new(Code::ERROR_INVALID_BINARY, format!("the binary is no shared object: {why}"));
        match Self::read_symbols(bytes) {
            Ok(Some(image)) => Ok(Self { bytes: headroom::copy_of(bytes)?, ..image }),
            Ok(None) => Err(invalid("it exports nothing".into())),
            Err(error) => Err(invalid(error.to_string())),
        }
    }

    fn read_symbols(bytes: &[u8]) -> Result<Option<Self>, ParseError> {
        let file = ElfBytes::<NativeEndian>::minimal_parse(bytes)?;
        // The dynamic linker maps a file that is cut short, and the process then dies of SIGBUS.
        for segment in file.segments().into_iter().flatten().filter(|segment| segment.p_type == PT_LOAD) {
            file.segment_data(&segment)?;
        }
        let Some((symbols, names)) = file.dynamic_symbol_table()?.filter(|_| file.ehdr.e_type == ET_DYN)
        else {
            return Ok(None);
        };
        let mut image = Self { bytes: Vec::new(), kernels: Vec::new(), variables: BTreeMap::new() };
        for symbol in symbols.iter().filter(|symbol| !symbol.is_undefined()) {
            let name = names.get(symbol.st_name as usize)?;
            match symbol.st_symtype() {
                STT_FUNC => image.kernels.extend(name.strip_prefix(KERNEL_PREFIX).map(String::from)),
                STT_OBJECT => drop(image.variables.insert(name.to_owned(), symbol.st_size as usize)),
                _ => {}
            }
        }
        image.kernels.sort();
        Ok(Some(image))
    }
}

/// A loaded image, with global variables of its own.
pub struct Module {
    pub image: Arc<Image>,
    library: Library,
    /// After the library, so that it is dropped after it.
    _files: Arc<Vec<MemoryFile>>,
}

impl Module {
    /// Loads the images, each bound to the others' symbols. The error is the dynamic linker's complaint.
    pub fn load_all(images: &[Arc<Image>]) -> Result<Vec<Self>, String> {
        let files = images.iter().map(|image| MemoryFile::new(&image.bytes));
        let files = Arc::new(files.collect::<Result<Vec<_>, _>>()?);
        let paths: Vec<_> = files.iter().map(MemoryFile::path).collect();
        let open = |path: &str| {
            // SAFETY: to run the binary's code is what the caller asks for.
            unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
                let complaint = error.source().map_or_else(|| error.to_string(), ToString::to_string);
                let named = |complaint: String, path| complaint.replace(&format!("{path}:"), "the binary:");
                paths.iter().fold(complaint, named)
            })
        };
        let list = match images {
            [first, _, ..] => Some(MemoryFile::new(&link::needing(&paths, &first.bytes))?),
            _ => None,
        };
        let _bound = list.as_ref().map(|list| open(&list.path())).transpose()?;
        let load = |(image, path): (&Arc<Image>, &String)| {
            Ok(Self { image: image.clone(), library: open(path)?, _files: files.clone() })
        };
        images.iter().zip(&paths).map(load).collect()
    }

    /// A kernel's entry point, and how many arguments it says that it takes.
    pub fn kernel(&self, name: &CStr) -> Option<(Entry, Option<u32>)> {
        let name = self.image.kernels.iter().find(|kernel| kernel.as_bytes() == name.to_bytes())?;
        // SAFETY: `ur_native_cpu.h` gives symbols of these names these types.
        unsafe {
            let entry = *self.library.get::<Entry>(format!("{KERNEL_PREFIX}{name}").as_str()).ok()?;
            let count = self.library.get::<*const u32>(format!("{ARG_COUNT_PREFIX}{name}").as_str());
            Some((entry, count.ok().map(|count| **count)))
        }
    }

    /// An exported variable's place and size.
    pub fn variable(&self, name: &CStr) -> Option<(Address, usize)> {
        let size = *self.image.variables.get(name.to_str().ok()?)?;
        Some((self.symbol(name)?, size))
    }

    /// The address of an exported function, or of a kernel's entry point.
    pub fn function(&self, name: &CStr) -> Option<Address> {
        match self.kernel(name) {
            // SAFETY: the entry point is there while the module is loaded.
            Some((entry, _)) => Some(unsafe { Address::new(entry as *const u8) }),
            None => self.symbol(name),
        }
    }

    fn symbol(&self, name: &CStr) -> Option<Address> {
        // SAFETY: any symbol is an address, which is valid while the module is loaded.
        unsafe { Some(Address::new(*self.library.get::<*const u8>(name).ok()?)) }
    }
}

/// The dynamic linker knows a library by its path, which holds this file's number.
struct MemoryFile(ManuallyDrop<File>);

impl MemoryFile {
    fn new(contents: &[u8]) -> Result<Self, String> {
        let failed = |error| format!("cannot hold the binary in memory: {error}");
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"ur-program".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(failed(io::Error::last_os_error()));
        }
        // SAFETY: the descriptor is new, so nothing else owns it.
        let mut file = unsafe { File::from_raw_fd(descriptor) };
        file.write_all(contents).map_err(failed)?;
        Ok(Self(ManuallyDrop::new(file)))
    }

    fn path(&self) -> String {
        format!("/proc/self/fd/{}", self.0.as_raw_fd())
    }
}

impl Drop for MemoryFile {
    fn drop(&mut self) {
        // SAFETY: the file is not used again, and `RTLD_NOLOAD` runs no code.
        unsafe {
            // A library that could not be unloaded keeps its path, or a later one would be mistaken for it.
            if Library::open(Some(self.path()), RTLD_NOW | libc::RTLD_NOLOAD).is_err() {
                ManuallyDrop::drop(&mut self.0);
            }
        }
    }
}
