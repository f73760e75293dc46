#include "checking/project.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

using Texts = std::vector<std::string>;

Project project_of(const std::string& name, const std::string& text) {
    const TemporaryFolder folder;
    for (const char* file : {"src/Main.c", "old.c", "my include/a.h"})
        write_file(folder.path() / file, "");
    write_file(folder.path() / name, text);
    return read_project(folder.path() / name);
}

TEST_CASE("a Visual Studio project is read in its debug configuration for x64") {
    const Project project = project_of("a.vcxproj",
                                       "\xEF\xBB\xBF"
                                       R"xml(<?xml version="1.0"?>
<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <ItemGroup><ProjectConfiguration Include="Release|x64"/><ProjectConfiguration Include="Debug|x64"/></ItemGroup>
  <PropertyGroup Condition="'$(Configuration)|$(Platform)'=='Debug|x64'"><CharacterSet>Unicode</CharacterSet></PropertyGroup>
  <ItemDefinitionGroup Condition="'$(Configuration)|$(Platform)'=='Release|x64'">
    <ClCompile><PreprocessorDefinitions>NDEBUG</PreprocessorDefinitions></ClCompile></ItemDefinitionGroup>
  <ItemDefinitionGroup Condition="'$(Configuration)|$(Platform)'=='Debug|x64'"><ClCompile>
    <PreprocessorDefinitions>_DEBUG;SEATS=2;%(PreprocessorDefinitions)</PreprocessorDefinitions>
    <AdditionalIncludeDirectories>$(ProjectDir)my include;C:\nowhere</AdditionalIncludeDirectories>
    <LanguageStandard>stdcpp20</LanguageStandard><CompileAs>CompileAsCpp</CompileAs></ClCompile></ItemDefinitionGroup>
  <ItemGroup><ClCompile Include="SRC\main.c"/>
    <ClCompile Include="old.c"><ExcludedFromBuild>true</ExcludedFromBuild></ClCompile></ItemGroup>
</Project>)xml");
    REQUIRE(project.sources.size() == 1);
    CHECK(to_lower(project.sources[0].filename().u8string()) == "main.c");
    CHECK(project.defines == Texts{"_DEBUG", "SEATS=2", "UNICODE", "_UNICODE"});
    REQUIRE(project.include_dirs.size() == 2);
    CHECK(project.include_dirs[0].filename() == "my include");
    CHECK(project.standard == 20);
    CHECK(project.is_cxx);
}

TEST_CASE("compile commands are read in either form, and either compiler's spelling") {
    const Project project = project_of("compile_commands.json", R"json([
        {"directory": ".", "file": "old.c", "command": "cl.exe /DNAME=\\\"x\\\" /I \"my include\" /std:c++latest old.c"},
        {"directory": "src", "file": "Main.c", "arguments": ["gcc", "-D", "B", "-std=gnu11", "/Data/x.c"]}])json");
    CHECK(project.sources.size() == 2);
    CHECK(project.defines == Texts{"NAME=\"x\"", "B"});
    CHECK(project.include_dirs.size() == 1);
    CHECK(project.standard == 23);
}

TEST_CASE("a project that cannot be followed is refused") {
    CHECK_THROWS_AS(project_of("a.vcxproj", "<Project>"), Error);
    CHECK_THROWS_AS(project_of("a.vcxproj", "<Project/>"), Error);
    CHECK_THROWS_AS(project_of("a.json", R"([{"file": "gone.c", "command": "cc"}])"), Error);
    CHECK_THROWS_AS(project_of("a.json", R"([{"file": "old.c", "command": "cc -DA=1 -DA=2"}])"),
                    Error);
    CHECK_THROWS_AS(project_of("a.json", R"({"file": 3})"), Error);
}

}  // namespace
}  // namespace lockstep
