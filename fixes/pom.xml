<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.saveproof</groupId>
    <artifactId>saveproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>saveproof-fixes</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.saveproof</groupId>
      <artifactId>saveproof-rules</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
