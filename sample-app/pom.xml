<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deliverysdk</groupId>
    <artifactId>delivery-sdk-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sample-app</artifactId>
  <name>Delivery SDK sample</name>
  <description>A small magazine on Spring Boot and the Delivery SDK.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.deliverysdk</groupId>
      <artifactId>delivery-sdk-spring-boot-starter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.deliverysdk</groupId>
      <artifactId>delivery-sdk-rx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only for local mode. A site of your own needs it in tests at most. -->
    <dependency>
      <groupId>dev.deliverysdk</groupId>
      <artifactId>delivery-sdk-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-thymeleaf</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security</artifactId>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>sample-app</finalName>
    <plugins>
      <plugin>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk-maven-plugin</artifactId>
        <version>${project.version}</version>
        <configuration>
          <packageName>dev.deliverysdk.sample.model</packageName>
          <zonedDates>true</zonedDates>
          <linkedTypes>
            <article.author>author</article.author>
            <article.related>article</article.related>
          </linkedTypes>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <!-- Tests stay on the local API, even in a shell that is set up for a real environment. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedEnvironmentVariables>
            <variable>DELIVERY_ENVIRONMENT_ID</variable>
            <variable>DELIVERY_ENVIRONMENTID</variable>
            <variable>DELIVERY_PREVIEW_API_KEY</variable>
            <variable>DELIVERY_SECURE_API_KEY</variable>
            <variable>MAGAZINE_EDITOR_PASSWORD</variable>
          </excludedEnvironmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>repackage</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
