"""Builds the libraries with Cargo, and puts them in the wheel."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

EXTENSION = "ur-python"
LIBRARIES = ["ur-loader", "ur-adapter-cuda", "ur-adapter-level-zero", "ur-adapter-mock", "ur-adapter-native-cpu"]


class Libraries(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        profile = os.environ.get("TENON_PROFILE", "release")
        packages = [f"--package={name}" for name in [EXTENSION, *LIBRARIES]]
        command = ["cargo", "build", "--lib", "--locked", f"--profile={profile}", *packages]
        command.append("--message-format=json-render-diagnostics")
        built = subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, check=True)
        files = (Path(file) for line in built.stdout.splitlines() for file in json.loads(line).get("filenames", []))
        by_name = {file.name: str(file) for file in files}

        def library(package: str) -> str:
            return f"lib{package.replace('-', '_')}.so"

        places = build_data["force_include"]
        places[by_name[library(EXTENSION)]] = "ur_api/_native.abi3.so"
        places.update({by_name[library(name)]: f"ur_api/lib/{library(name)}.0" for name in LIBRARIES})
        build_data["pure_python"] = False
        build_data["tag"] = f"cp311-abi3-{sysconfig.get_platform().replace('-', '_')}"
