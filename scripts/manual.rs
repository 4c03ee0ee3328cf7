//! Writes a manual page for each command into a folder. It is apart from the program, which need not carry the means.

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name a folder for the pages"))?;
    clap_mangen::generate_to(ocean_chat::commands(), folder)
}
