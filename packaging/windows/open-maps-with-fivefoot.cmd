@echo off
rem Makes a .vttmap open in this copy of Fivefoot on a double click, for this user only.
reg add "HKCU\Software\Classes\.vttmap" /ve /d "Fivefoot.Map" /f
reg add "HKCU\Software\Classes\Fivefoot.Map" /ve /d "Fivefoot map" /f
reg add "HKCU\Software\Classes\Fivefoot.Map\DefaultIcon" /ve /d "%~dp0Fivefoot.exe,0" /f
reg add "HKCU\Software\Classes\Fivefoot.Map\shell\open\command" /ve /d "\"%~dp0Fivefoot.exe\" \"%%1\"" /f
pause
