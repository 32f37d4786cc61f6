//! Archives for the tests, built in memory.

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(super) const MAIN: &[u8] = b"int main() {}\n";
/// Made by 7-Zip from `魔板/main.cpp`, an empty `魔板/board.h` and `魔板/Debug/a.obj`.
pub(super) const SEVEN_ZIP: &[u8] = include_bytes!("project.7z");

pub(super) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip in which every file holds [`MAIN`]. The names are separated by spaces.
pub(super) fn zip_of(names: &str) -> Vec<u8> {
    let files: Vec<_> = names.split_whitespace().map(|name| (name, MAIN)).collect();
    zip(&files)
}

pub(super) fn tar_gz(name: &str) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(MAIN.len() as u64);
    tar.append_data(&mut header, name, MAIN).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

/// A rar of version 4, with one file that is stored without compression.
pub(super) fn rar(name: &str) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let mut crc = Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    let block = |kind: u8, flags: u16, fields: &[u8]| {
        let size = 7 + fields.len() as u16;
        let header = [
            &[kind][..],
            &flags.to_le_bytes(),
            &size.to_le_bytes(),
            fields,
        ]
        .concat();
        [&crc(&header)[..2], &header].concat()
    };
    let size = (MAIN.len() as u32).to_le_bytes();
    let (windows, time, version_and_method, attributes) = ([2], [0; 4], [20, b'0'], [0; 4]);
    let name_size = (name.len() as u16).to_le_bytes();
    let file = [
        &size[..],
        &size,
        &windows,
        &crc(MAIN),
        &time,
        &version_and_method,
        &name_size,
        &attributes,
        name.as_bytes(),
    ];
    let (main_header, file_header) = (block(0x73, 0, &[0; 6]), block(0x74, 0x8000, &file.concat()));
    [b"Rar!\x1a\x07\0", &*main_header, &file_header, MAIN].concat()
}
