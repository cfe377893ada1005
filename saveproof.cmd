@echo off
rem Runs saveproof, building it first if need be. SAVEPROOF_JAVA_OPTIONS adds options for Java.
setlocal EnableExtensions DisableDelayedExpansion

call :locate
set "launcher=%root%\tools\launcher"
set "state=%root%\target\launcher"

set "java="
for %%J in (java.exe) do set "java=%%~$PATH:J"
if defined JAVA_HOME call :prefer_java_home
if not defined java goto no_java

rem cmd cannot compare file times, so it compares a listing of the sources with the last one.
rem Random numbers alone would not do: shells started in the same second draw the same ones.
:claim_scratch
set /a tries+=1
if %tries% gtr 100 goto no_scratch
set "scratch=%TEMP%\saveproof-%RANDOM%-%RANDOM%"
mkdir "%scratch%" 2>nul
if errorlevel 1 goto claim_scratch
call :list_sources >"%scratch%\raw.txt" 2>nul
rem The indented lines hold totals, among them the free space on the disk.
findstr /v /b /c:" " "%scratch%\raw.txt" >"%scratch%\listing.txt"
fc /b "%scratch%\listing.txt" "%state%\listing.txt" >nul 2>&1
if %errorlevel% equ 0 if exist "%state%\listing.txt" goto run

set "version=0"
"%java%" --describe-module jdk.compiler >"%scratch%\compiler.txt" 2>nul
for /f "usebackq tokens=1,2 delims=@" %%A in ("%scratch%\compiler.txt") do if "%%A"=="jdk.compiler" set "version=%%B"
for /f "delims=.-+ " %%V in ("%version%") do set "version=%%V"
if %version% lss 17 goto old_java

"%java%" -XX:TieredStopAtLevel=1 "%launcher%\src\main\java\dev\saveproof\launcher\Prepare.java" "%root%" "%java%" <nul 1>&2
if %errorlevel% neq 0 goto fail
del "%state%\listing.txt" 2>nul
for %%L in ("%scratch%\listing.txt") do set "size=%%~zL"
if %size% gtr 0 if exist "%state%\settled" copy /y "%scratch%\listing.txt" "%state%\listing.txt" >nul

:run
rmdir /s /q "%scratch%"
set "name="
for /f "usebackq delims=" %%N in ("%state%\current") do if not defined name set "name=%%N"
set "build=%state%\%name%"

set "length=short"
for %%C in (verify fix audit) do if "%~1"=="%%C" set "length=simulation"
if "%~1"=="run" set "length=long"
if "%~1"=="lsp" set "length=editor"

"%java%" "@%launcher%\common.options" "@%launcher%\%length%-run.options" "-XX:SharedArchiveFile=%build%\saveproof.jsa" %SAVEPROOF_JAVA_OPTIONS% "-Xbootclasspath/a:%build%\saveproof.jar" -cp "%build%\saveproof.jar" dev.saveproof.cli.Main %*
exit /b %errorlevel%

rem In a subroutine, the script's path is right even if it was called in quotes through the PATH.
:locate
set "root=%~dp0"
set "root=%root:~0,-1%"
set "tries=0"
exit /b

:prefer_java_home
set "jdk=%JAVA_HOME:"=%"
if exist "%jdk%\bin\java.exe" set "java=%jdk%\bin\java.exe"
exit /b

:list_sources
echo "%root%" "%java%"
dir /-c "%java%"
dir /-c "%root%\pom.xml"
for /d %%M in ("%root%\*" "%root%\tools\*") do if exist "%%~M\pom.xml" (
  dir /-c "%%~M\pom.xml"
  dir /-c /a-d /s "%%~M\src\main"
)
exit /b

:no_java
echo saveproof: Java was not found; install a JDK, version 17 or later, such as from https://adoptium.net 1>&2
exit /b 2

:no_scratch
echo saveproof: cannot write to the temporary folder "%TEMP%" 1>&2
exit /b 2

:old_java
echo saveproof: "%java%" is not from a JDK of version 17 or later; install one, or set JAVA_HOME to it 1>&2

:fail
rmdir /s /q "%scratch%"
exit /b 2
