import os
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, get
from conan.tools.layout import basic_layout

required_conan_version = ">=2.0"

# Each option adds the target tracefold::<extra>, for the io/ header that needs this package.
# ConanCenter asks for exact versions, and allows a range only for a few packages such as zlib.
EXTRAS = {
    "json": ("nlohmann_json/3.11.3", "nlohmann_json::nlohmann_json"),
    "xes": ("expat/2.6.4", "expat::expat"),
    "regex": ("re2/20230301", "re2::re2"),
    "gzip": ("zlib/[>=1.2.11 <2]", "zlib::zlib"),
    "encoding": ("libiconv/1.17", "libiconv::libiconv"),
}
# ConanCenter has neither libcsv nor Graphviz's libraries, so these extras link the system's.
SYSTEM_EXTRAS = {"csv": ["csv"], "dot": ["cgraph", "cdt"]}
# The readers of these formats sort by time, for which they need the date library.
WITH_TIMES = {"json", "xes", "regex", "csv"}


class Tracefold(ConanFile):  # type: ignore[misc]
    name = "tracefold"
    version = "0.1.0"
    description = "Infers finite-state models from traces"
    license = "BSL-1.0"
    topics = ("automata", "model-inference", "k-tails", "state-merging", "header-only")
    package_type = "header-library"
    settings: Any = "os", "arch", "compiler", "build_type"
    options = {f"with_{extra}": [True, False] for extra in [*EXTRAS, *SYSTEM_EXTRAS]}
    default_options = {option: False for option in options}
    exports_sources = "include/*", "LICENSE"
    no_copy_source = True

    def _chosen(self, extras: dict[str, Any]) -> list[str]:
        return [extra for extra in extras if getattr(self.options, f"with_{extra}")]

    def _packaged(self, *components: str) -> list[str]:
        """Leaves out what a profile takes from the platform, which has no components."""
        names = {dependency.ref.name for dependency in self.dependencies.direct_host.values()}
        return [component for component in components if component.split("::")[0] in names]

    def layout(self) -> None:
        basic_layout(self)

    def requirements(self) -> None:
        self.requires("boost/1.81.0")
        self.requires("range-v3/0.12.0")
        for extra in self._chosen(EXTRAS):
            self.requires(EXTRAS[extra][0])
        if WITH_TIMES & {*self._chosen(EXTRAS), *self._chosen(SYSTEM_EXTRAS)}:
            self.requires("date/3.0.1", options={"use_system_tz_db": True})

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def package_id(self) -> None:
        self.info.clear()

    def source(self) -> None:
        # Only a registry's copy has this data. A checkout exports its own files.
        if self.conan_data:
            get(self, **self.conan_data["sources"][self.version], strip_root=True)

    def package(self) -> None:
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self) -> None:
        core = self.cpp_info.components["core"]
        core.set_property("cmake_target_name", "tracefold::tracefold")
        core.requires = self._packaged("boost::headers", "range-v3::range-v3")
        core.system_libs = ["pthread"] if self.settings.get_safe("os") == "Linux" else []
        for extra in self._chosen(EXTRAS):
            self.cpp_info.components[extra].requires = ["core", *self._packaged(EXTRAS[extra][1])]
        for extra in self._chosen(SYSTEM_EXTRAS):
            self.cpp_info.components[extra].requires = ["core"]
            self.cpp_info.components[extra].system_libs = SYSTEM_EXTRAS[extra]
        for extra in WITH_TIMES & {*self._chosen(EXTRAS), *self._chosen(SYSTEM_EXTRAS)}:
            self.cpp_info.components[extra].requires += self._packaged("date::date")
        self.cpp_info.set_property("cmake_target_name", "tracefold::all")
        for component in self.cpp_info.components.values():
            component.bindirs = component.libdirs = []
