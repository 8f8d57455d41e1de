"""Prints a cargo configuration that skips the build scripts which compile C for a target.

Usage: without_c.py TARGET. `cargo check` links nothing, so it can then check all the Rust with no C compiler for it.
"""

import json
import subprocess
import sys

target = sys.argv[1]
metadata = json.loads(
    subprocess.check_output(["cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}"])
)
compiles_c = {node["id"] for node in metadata["resolve"]["nodes"] if any(need["name"] == "cc" for need in node["deps"])}
for package in metadata["packages"]:
    # Cargo runs no build script for a native library whose settings it is given.
    if package["id"] in compiles_c and package["links"]:
        print(f"[target.{target}.{json.dumps(package['links'])}]\nrustc-link-lib = []")
