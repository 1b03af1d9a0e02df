//! Writes the JavaScript bindings of a compiled module. The full wasm-bindgen command takes minutes to build.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, directory] = arguments.as_slice() else {
        return Err("usage: bindgen MODULE.wasm DIRECTORY".into());
    };
    Bindgen::new().input_path(module).out_name("engine").web(true)?.typescript(false).generate(directory)?;
    Ok(())
}
