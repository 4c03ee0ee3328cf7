//! What a name from somebody else may become on this machine, and what may be opened.

/// In bytes. It leaves room for a number within the 255 that file systems allow.
const LONGEST: usize = 200;
const LONGEST_EXTENSION: usize = 16;
const NOT_ON_WINDOWS: &str = "<>:\"|?*";
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
/// What the usual programs only show. Web pages, SVG and documents with macros can run code, and are not among them.
const SHOWN_ONLY: &str = "jpg jpeg png gif webp bmp tif tiff heic heif avif pdf txt text md log json yaml yml toml diff \
                          patch docx xlsx pptx mp3 m4a aac wav flac ogg opus mp4 m4v mov mkv webm zip tar gz tgz xz zst 7z";
/// Some systems go by a file's first bytes, whatever its name.
const PROGRAM_STARTS: [&[u8]; 6] =
    [b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"[Desktop Entry]"];

/// A name for a new file in a folder. It is no hidden file that a shell or an editor would read, no option and no
/// device. `name` is one line without a folder, and each `attempt` from 0 on gives another.
pub fn on_disk(name: &str, attempt: u32) -> String {
    let name = name.replace(|character| NOT_ON_WINDOWS.contains(character), "_");
    let name = name.trim_end_matches(['.', ' ']);
    let (stem, extension) = match name.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && extension.len() <= LONGEST_EXTENSION => {
            (stem, format!(".{extension}"))
        }
        _ => (name, String::new()),
    };
    let stem = stem.split_at(stem.floor_char_boundary(LONGEST)).0;
    let first_word = stem.split('.').next().unwrap_or_default().trim_end_matches(|it: char| it.is_ascii_digit());
    let is_device = DEVICES.iter().any(|device| device.eq_ignore_ascii_case(first_word));
    let guard = if is_device || stem.is_empty() || stem.starts_with(['.', '-']) { "_" } else { "" };
    let number = if attempt == 0 { String::new() } else { format!(" ({})", attempt + 1) };
    format!("{guard}{stem}{number}{extension}")
}

pub fn is_safe_to_open(name: &str, start: &[u8]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    SHOWN_ONLY.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
        && !PROGRAM_STARTS.iter().any(|program| start.trim_ascii_start().starts_with(program))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_hidden_an_option_a_device_or_too_long() {
        for (name, expected) in [
            ("报告 v2.pdf", "报告 v2.pdf"),
            (".bashrc", "_.bashrc"),
            ("-rf", "_-rf"),
            ("com1.tar.gz", "_com1.tar.gz"),
            ("C:evil.exe. ", "C_evil.exe"),
            (". .", "_"),
        ] {
            assert_eq!(on_disk(name, 0), expected);
        }
        assert_eq!(on_disk("a.txt", 1), "a (2).txt");
        assert_eq!(on_disk(&format!("{}.txt", "长".repeat(300)), 0), format!("{}.txt", "长".repeat(66)));
    }

    #[test]
    fn only_what_cannot_run_is_opened() {
        assert!(is_safe_to_open("Photo.JPG", b"\xff\xd8"));
        for name in ["a.exe", "a.desktop", "a.sh", "a.pdf.lnk", "a.html", "a.svg", "a.xlsm", "pdf"] {
            assert!(!is_safe_to_open(name, b"text"), "{name}");
        }
        assert!(!is_safe_to_open("notes.txt", b"\n[Desktop Entry]\nExec=x"));
        assert!(!is_safe_to_open("photo.png", b"\x7fELF"));
    }
}
