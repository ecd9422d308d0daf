; Inno Setup 6's recipe for the Windows installer. build.py runs it, and defines Version.
; Its uninstaller removes only the files that were installed, so maps stay.

[Setup]
AppId=Fireroad
AppName=Fireroad
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Fireroad
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SetupIconFile=..\dist\fireroad.ico
UninstallDisplayIcon={app}\fireroadw.exe
SolidCompression=yes
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "es"; MessagesFile: "compiler:Languages\Spanish.isl"
Name: "fr"; MessagesFile: "compiler:Languages\French.isl"
Name: "pt"; MessagesFile: "compiler:Languages\Portuguese.isl"

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\fireroad\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Fireroad"; Filename: "{app}\fireroadw.exe"; WorkingDir: "{userdocs}"
Name: "{autodesktop}\Fireroad"; Filename: "{app}\fireroadw.exe"; WorkingDir: "{userdocs}"; Tasks: desktopicon
Name: "{autoprograms}\Fireroad command line"; Filename: "{cmd}"; Parameters: "/k set ""PATH={app};%PATH%"""; WorkingDir: "{userdocs}"

[Run]
Filename: "{app}\fireroadw.exe"; Description: "{cm:LaunchProgram,Fireroad}"; WorkingDir: "{userdocs}"; Flags: nowait postinstall skipifsilent
