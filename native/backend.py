"""The build backend: scikit-build-core's, with Zig's Clang on a machine that has no compiler for the kernels.

HTR_COMPILER=system, zig or none overrules the choice.
"""

import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

from scikit_build_core import build

ZIG = "ziglang==0.17.*"
_ARCHITECTURE = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}.get(
    platform.machine().lower()
)
_LINUX = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
_SYSTEM = {"linux": _LINUX, "win32": "windows-gnu", "darwin": "macos"}.get(sys.platform)

# What the kernels need: the standard library, GCC's vectors and, on x86, instructions that GCC has had since 10.
_PROBE = """#include <string_view>
typedef float Floats __attribute__((vector_size(16)));
#ifdef __x86_64__
__attribute__((target("avx512bf16")))
#endif
Floats twice(Floats x) { return x + x; }
int main() { return std::string_view().size(); }
"""


@cache
def system_compiler() -> str | None:
    """Return the command of a compiler that can build the kernels. If CXX names one, no other is tried."""
    commands = [os.environ["CXX"]] if os.environ.get("CXX") else ["c++", "g++", "clang++"]
    return next(filter(_compiles, commands), None)


def _compiles(command: str) -> bool:
    words = [command] if shutil.which(command) else shlex.split(command, posix=os.name == "posix")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.cpp").write_text(_PROBE)
        try:
            subprocess.run(
                [*words, "-std=c++17", "probe.cpp", "-o", "probe"], cwd=folder, capture_output=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            return False
    return True


def choose_compiler() -> str:
    chosen = os.environ.get("HTR_COMPILER")
    if chosen and chosen not in ("system", "zig", "none"):
        sys.exit(f"HTR_COMPILER is {chosen!r}. Choose system, zig or none.")
    return chosen or ("system" if system_compiler() else "zig" if _ARCHITECTURE and _SYSTEM else "none")


def _use_zig() -> None:
    zig = shutil.which("zig", path=importlib.util.find_spec("ziglang").submodule_search_locations[0])
    # Without a target, Zig would use every instruction of this CPU, in the baseline kernels too.
    # It compiles its standard library first, and with the same -O3 -s for CMake's checks does that only once.
    os.environ["CXX"] = f'"{zig}" c++ -target {_ARCHITECTURE}-{_SYSTEM} -O3 -s'
    os.environ["RC"] = f'"{zig}" rc'  # on Windows CMake insists on a resource compiler
    os.environ.setdefault("HTR_CUDA", "OFF")  # nvcc needs a system compiler


def _use_ninja() -> None:
    if sys.platform == "win32":  # the default there is Visual Studio or NMake, which ignore CXX or are absent
        os.environ.setdefault("CMAKE_GENERATOR", "Ninja")


def _asking_for_zig(requirements: Callable[..., list[str]]) -> Callable[..., list[str]]:
    @wraps(requirements)
    def hook(*arguments: Any, **options: Any) -> list[str]:
        _use_ninja()
        return requirements(*arguments, **options) + [ZIG] * (choose_compiler() == "zig")

    return hook


def _compiling(build_package: Callable[..., str]) -> Callable[..., str]:
    @wraps(build_package)
    def hook(*arguments: Any, **options: Any) -> str:
        _use_ninja()
        is_forced, compiler = bool(os.environ.get("HTR_COMPILER")), choose_compiler()
        os.environ["HTR_COMPILER"] = compiler  # CMakeLists.txt reads it
        if compiler == "system" and (command := system_compiler()):
            os.environ["CXX"] = command
        if compiler != "zig":
            return build_package(*arguments, **options)
        try:
            _use_zig()
            return build_package(*arguments, **options)
        except (Exception, SystemExit) as error:
            if is_forced:
                raise
            print(f"Zig could not build the native libraries ({error!r}), so they are left out.", file=sys.stderr)
        os.environ["HTR_COMPILER"] = "none"
        return build_package(*arguments, **options)

    return hook


get_requires_for_build_wheel = _asking_for_zig(build.get_requires_for_build_wheel)
get_requires_for_build_editable = _asking_for_zig(build.get_requires_for_build_editable)
build_wheel = _compiling(build.build_wheel)
build_editable = _compiling(build.build_editable)
get_requires_for_build_sdist = build.get_requires_for_build_sdist
build_sdist = build.build_sdist
prepare_metadata_for_build_wheel = build.prepare_metadata_for_build_wheel
prepare_metadata_for_build_editable = build.prepare_metadata_for_build_editable
