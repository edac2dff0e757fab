<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vttmap">
    <comment>Fivefoot map</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fivefoot"/>
    <glob pattern="*.vttmap"/>
  </mime-type>
  <mime-type type="application/x-universal-vtt">
    <comment>Universal VTT map</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.dd2vtt"/>
    <glob pattern="*.df2vtt"/>
    <glob pattern="*.uvtt"/>
  </mime-type>
</mime-info>
