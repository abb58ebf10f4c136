<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-glimmer">
    <comment>Glimmer scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="glimmer"/>
    <glob pattern="*.glimmer"/>
  </mime-type>
</mime-info>
