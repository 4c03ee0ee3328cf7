//! Writes a manual page for each command into a folder. It is apart from the program, which need not carry the means.

use clap::Command;

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name a folder for the pages"))?;
    clap_mangen::generate_to(without_help(ocean_chat::commands()), folder)
}

/// `help` has a copy of every command beneath it, and each would get a page.
fn without_help(command: Command) -> Command {
    command.mut_subcommands(|inner| if inner.get_name() == "help" { inner.hide(true) } else { without_help(inner) })
}
