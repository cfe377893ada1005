<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.saveproof</groupId>
    <artifactId>saveproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>saveproof-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>saveproof</name>
  <description>Finds the DataStore mistakes that lose players' progress in Roblox games.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <properties>
    <plugin-tools.version>3.15.2</plugin-tools.version>
    <skipTests>false</skipTests>
    <invoker.skip>${skipTests}</invoker.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.saveproof</groupId>
      <artifactId>saveproof-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>3.9.11</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- A sample build compares its report with the command line's. -->
    <dependency>
      <groupId>dev.saveproof</groupId>
      <artifactId>saveproof-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>saveproof</goalPrefix>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
            <configuration>
              <helpPackageName>dev.saveproof.maven</helpPackageName>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Builds each project under src/it with a real Maven, in a repository of its own. -->
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.9.1</version>
        <configuration>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/it-repository</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <postBuildHookScript>verify</postBuildHookScript>
          <scriptVariables>
            <repository>${project.basedir}/..</repository>
          </scriptVariables>
          <mavenOpts>-XX:TieredStopAtLevel=1</mavenOpts>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <failIfNoProjects>true</failIfNoProjects>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
