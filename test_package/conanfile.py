import os

from conan import ConanFile
from conan.tools.build import can_run
from conan.tools.cmake import CMake, cmake_layout


class TracefoldTest(ConanFile):  # type: ignore[misc]
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self)

    def build(self) -> None:
        options = dict(self.dependencies["tracefold"].options.items())
        has_all = set(options.values()) == {"True"}
        cmake = CMake(self)
        cmake.configure({"EXTRAS": ";".join(name.removeprefix("with_") for name in options)}
                        if has_all else None)
        cmake.build()

    def test(self) -> None:
        for name in ("quickstart", "extras"):
            program = os.path.join(self.cpp.build.bindir, name)
            if can_run(self) and (name == "quickstart" or os.path.exists(program)):
                self.run(program, env="conanrun")
