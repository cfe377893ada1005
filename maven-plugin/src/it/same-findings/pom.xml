<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>same-findings</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.saveproof</groupId>
        <artifactId>saveproof-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <path>@project.basedir@/../testdata</path>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
