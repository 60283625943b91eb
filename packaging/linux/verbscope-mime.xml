<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-verbscope-recording">
    <comment>Verbscope recording</comment>
    <icon name="verbscope"/>
    <magic><match type="string" offset="0" value="\x89VSR\r\n"/></magic>
    <glob pattern="*.vsr"/>
  </mime-type>
  <mime-type type="application/x-verbscope-scenario">
    <comment>Verbscope scenario</comment>
    <icon name="verbscope"/>
    <sub-class-of type="application/x-yaml"/>
    <glob pattern="*.scenario.yaml"/>
  </mime-type>
</mime-info>
