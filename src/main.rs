fn main() -> color_eyre::Result<std::process::ExitCode> {
    // Expected failures are reported in plain words; this makes a panic readable too.
    color_eyre::install()?;
    Ok(ocean_chat::run())
}
