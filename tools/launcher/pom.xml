<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.saveproof</groupId>
    <artifactId>saveproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <!-- The launchers run Prepare.java from source. This module lints and tests it. -->
  <artifactId>saveproof-launcher</artifactId>

  <profiles>
    <!-- -Darchive writes a self-contained zip for this platform to the root's target folder. -->
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>archive</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.saveproof</groupId>
          <artifactId>saveproof-cli</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.saveproof.launcher.Archive</mainClass>
                  <arguments>
                    <argument>${project.basedir}/../..</argument>
                    <argument>${project.version}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
