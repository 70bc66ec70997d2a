<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lashline/Lashline">
    <file alias="css/window.css">window.css</file>
  </gresource>
</gresources>
