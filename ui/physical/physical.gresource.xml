<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lashline/Lashline">
    <file alias="css/physical.css">physical.css</file>
    <file alias="icons/scalable/actions/lash-exaggerate-symbolic.svg">lash-exaggerate-symbolic.svg</file>
    <file alias="icons/scalable/actions/lash-loupe-symbolic.svg">lash-loupe-symbolic.svg</file>
    <file alias="ui/lash-physical-view.ui">lash-physical-view.ui</file>
  </gresource>
</gresources>
