<#
.SYNOPSIS
Sets up a Windows machine through MSYS2, and builds Lockstep.

.DESCRIPTION
With no command it then runs an example beside its twin, and grades a starter and its solution.
`build` does nothing more, `test` runs the tests, and `package` leaves a .zip in build\packages.
#>
param(
    [ValidateSet('demonstrate', 'build', 'test', 'package')]
    [string] $Command = 'demonstrate',

    # Lockstep looks for GCC on PATH, and then under this default.
    [string] $Msys2 = 'C:\msys64'
)

Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'

$Packages = 'gcc', 'cmake', 'ninja', 'cli11', 'doctest', 'fmt', 'libutf8proc', 'libyaml', 'mbedtls',
    'md4c', 'minizip', 'nlohmann-json', 'pugixml', 'tomlplusplus', 'zlib' |
    ForEach-Object { "mingw-w64-ucrt-x86_64-$_" }
$Packages += 'git'

# Libraries that are all headers, and that MSYS2 does not package.
$Clones = @(
    @{ Folder = 'build/headers/kainjow'; Tag = 'v4.1'; Url = 'https://github.com/kainjow/Mustache' }
)

function Invoke-Step([string] $Program, [string[]] $Arguments, [int] $Expected = 0) {
    Write-Host "`n==> $Program $Arguments"
    & $Program @Arguments
    if ($LASTEXITCODE -ne $Expected) {
        throw "$Program exited with status $LASTEXITCODE, not $Expected."
    }
}

function Install-Tools {
    $shell = Join-Path $Msys2 'usr\bin\bash.exe'
    if (-not (Test-Path $shell)) {
        Invoke-Step winget @('install', '--exact', '--id', 'MSYS2.MSYS2', '--location', $Msys2)
    }
    # A login shell, since its first run is what sets up pacman's keys.
    $missing = & $shell -lc "pacman --deptest $Packages" | Where-Object { $_ -in $Packages }
    if ($missing) {
        # MSYS2 supports only full upgrades. One of its own core ends the shell, so it takes two.
        & $shell -lc 'pacman -Syu --noconfirm'
        Invoke-Step $shell @('-lc', "pacman -Syu --needed --noconfirm $missing")
    }
}

function Install-Headers {
    foreach ($clone in $Clones | Where-Object { -not (Test-Path $_.Folder) }) {
        Invoke-Step (Join-Path $Msys2 'usr\bin\git.exe') @(
            'clone', '--quiet', '--depth', '1', '--branch', $clone.Tag, $clone.Url, $clone.Folder)
    }
}

function Build-Lockstep([string] $Target) {
    $headers = "$PSScriptRoot/build/headers" -replace '\\', '/'
    Invoke-Step cmake @('-S', '.', '-B', 'build', '-G', 'Ninja', '--log-level=WARNING',
        "-Dkainjow_INCLUDE_DIR=$headers", "-DLOCKSTEP_STRICT=$($Command -eq 'test')")
    Invoke-Step cmake @('--build', 'build', '--target', $Target)
}

function Show-Lockstep {
    $lockstep = Join-Path 'build' 'lockstep.exe'
    $check = 'check', 'event-queue', '--submission'
    Invoke-Step $lockstep @('run', 'win32-threads')
    Invoke-Step $lockstep ($check + 'exercises/event-queue/event_queue.c') -Expected 1
    Invoke-Step $lockstep ($check + 'solutions/event-queue/event_queue.c')
    Write-Host "`nThe starter failed, as it should, and the solution passed. To begin: $lockstep init DIR"
}

$originalPath = $env:PATH
Push-Location $PSScriptRoot
try {
    Install-Tools
    Install-Headers
    $env:PATH = (Join-Path $Msys2 'ucrt64\bin') + [IO.Path]::PathSeparator + $env:PATH
    Build-Lockstep $(if ($Command -eq 'test') { 'all' } else { 'programs' })
    switch ($Command) {
        'demonstrate' { Show-Lockstep }
        'test' { Invoke-Step ctest @('--test-dir', 'build', '--output-on-failure', '--label-exclude', 'full') }
        'package' { Invoke-Step cpack @('--config', 'build/CPackConfig.cmake', '-B', 'build/packages') }
    }
}
finally {
    $env:PATH = $originalPath
    Pop-Location
}
