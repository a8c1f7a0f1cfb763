//! What a shared library tells the dynamic linker.

use crate::about;
use elf::abi::{DT_NEEDED, DT_SONAME, SHT_DYNAMIC, SHT_GNU_VERNEED};
use elf::endian::AnyEndian;
use elf::gnu_symver::VerNeedIterator;
use elf::{ElfStream, ParseError};
use std::fs::File;
use std::io;
use std::path::Path;

#[derive(Debug, Default)]
pub struct Linkage {
    pub soname: Option<String>,
    /// The libraries that it links to.
    pub libraries: Vec<String>,
    /// The versions of their symbols that it uses, such as `GLIBC_2.34`.
    pub versions: Vec<String>,
}

impl Linkage {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path).map_err(about(path))?;
        read(file).map_err(|fault| about(path)(io::Error::other(fault)))
    }
}

fn read(file: File) -> Result<Linkage, ParseError> {
    let mut file = ElfStream::<AnyEndian, _>::open_stream(file)?;
    let (sections, mut linkage) = (file.section_headers().clone(), Linkage::default());
    let of_type = |wanted| sections.iter().find(|section| section.sh_type == wanted);
    let Some(strings) = of_type(SHT_DYNAMIC).and_then(|dynamic| sections.get(dynamic.sh_link as usize))
    else {
        return Ok(linkage);
    };

    let entries: Vec<_> = file.dynamic()?.into_iter().flatten().collect();
    let mut versions = Vec::new();
    if let Some(needs) = of_type(SHT_GNU_VERNEED) {
        let (order, class) = (file.ehdr.endianness, file.ehdr.class);
        for (_, used) in
            VerNeedIterator::new(order, class, needs.sh_info.into(), 0, file.section_data(needs)?.0)
        {
            versions.extend(used.map(|version| version.vna_name as usize));
        }
    }

    let strings = file.section_data_as_strtab(strings)?;
    for entry in entries {
        match entry.d_tag {
            DT_SONAME => linkage.soname = Some(strings.get(entry.d_val() as usize)?.to_owned()),
            DT_NEEDED => linkage.libraries.push(strings.get(entry.d_val() as usize)?.to_owned()),
            _ => {}
        }
    }
    for version in versions {
        linkage.versions.push(strings.get(version)?.to_owned());
    }
    Ok(linkage)
}
