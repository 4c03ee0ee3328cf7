fn main() {
    // A macro compiles the catalogues in, and cargo cannot see which files a macro reads.
    println!("cargo:rerun-if-changed=assets/locales");
}
