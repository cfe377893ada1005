<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.saveproof</groupId>
    <artifactId>saveproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>saveproof-rules</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.saveproof</groupId>
      <artifactId>saveproof-analyzer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Provided, so that it runs below and stays out of what ships. -->
    <dependency>
      <groupId>dev.saveproof</groupId>
      <artifactId>saveproof-rule-docs</artifactId>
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
            <id>rule-catalogue</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.saveproof.ruledocs.RuleDocs</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>${project.build.directory}/generated-sources/catalogue</argument>
                <argument>${project.build.directory}/rule-docs</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/catalogue</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
