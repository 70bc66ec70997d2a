<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lashline">
  <schema id="org.lashline.Lashline" path="/org/lashline/Lashline/">
    <key name="window-width" type="i">
      <default>1400</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>900</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of recent projects, the newest first</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="default"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'default'</default>
      <summary>Light or dark style, or that of the system</summary>
    </key>
  </schema>
</schemalist>
