<?xml version="1.0" encoding="UTF-8"?>
<!-- GDS reports every step of every run at INFO, which would drown the rest. -->
<Configuration status="ERROR">
  <Appenders>
    <Console name="stdout">
      <PatternLayout pattern="%date{ISO8601} %level %message%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="WARN">
      <AppenderRef ref="stdout"/>
    </Root>
  </Loggers>
</Configuration>
