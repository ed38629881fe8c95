<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-craterfall-replay">
    <comment>Craterfall replay</comment>
    <glob pattern="*.cfreplay"/>
  </mime-type>
</mime-info>
