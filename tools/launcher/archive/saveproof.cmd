@echo off
rem Runs saveproof on the Java runtime beside it. SAVEPROOF_JAVA_OPTIONS adds options for Java.
setlocal
call :locate

set "length=short"
for %%C in (verify fix audit) do if "%~1"=="%%C" set "length=simulation"
if "%~1"=="run" set "length=long"
if "%~1"=="lsp" set "length=editor"

"%folder%runtime\bin\java.exe" "@%folder%options\common.options" "@%folder%options\%length%-run.options" %SAVEPROOF_JAVA_OPTIONS% -m dev.saveproof/dev.saveproof.cli.Main %*
exit /b %errorlevel%

rem In a subroutine, the script's path is right even if it was called in quotes through the PATH.
:locate
set "folder=%~dp0"
exit /b
