@echo off
rem run.cmd ARGS is `affray ARGS` on Windows, installed into .venv first if need be.
setlocal DisableDelayedExpansion

rem A bare Windows has a `python` that only points to the Store, so each one is tried out.
rem Only a real Python, 3.11 or later, has tomllib and so ends with the status 7.
set "launcher=py.exe -3"
%launcher% -c "import tomllib; raise SystemExit(7)" >nul 2>&1
if %errorlevel% equ 7 goto found
set "launcher=python.exe"
%launcher% -c "import tomllib; raise SystemExit(7)" >nul 2>&1
if %errorlevel% equ 7 goto found
echo run: Affray needs Python 3.11 or later. Install it from python.org, then run this again in a new window. 1>&2
exit /b 2

:found
%launcher% "%~dp0requirements\install_on_windows.py"
if %errorlevel% neq 0 exit /b %errorlevel%
"%~dp0.venv\Scripts\python.exe" -P -m affray %*
exit /b %errorlevel%
