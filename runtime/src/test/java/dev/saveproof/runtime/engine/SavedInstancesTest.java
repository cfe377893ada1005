package dev.saveproof.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SavedInstancesTest {
  /** The pad has the tag "Shop" and the Vector3 attribute "At". */
  private static final String PLACE =
      """
      <roblox><Item class="Workspace"><Item class="Model" referent="stall">
        <Properties><string name="Name">Stall</string><Ref name="PrimaryPart">pad</Ref></Properties>
        <Item class="Part" referent="pad"><Properties>
          <string name="Name">Pad</string>
          <BinaryString name="Tags">U2hvcA==</BinaryString>
          <BinaryString name="AttributesSerialize">AQAAAAIAAABBdBEAAAAAAAAAAAAAAAA=</BinaryString>
        </Properties></Item>
        <Item class="IntValue"><Properties>
          <string name="Name">Price</string><int64 name="Value">25</int64>
        </Properties></Item>
        <Item class="ObjectValue"><Properties>
          <string name="Name">Button</string><Ref name="Value">pad</Ref>
        </Properties></Item>
      </Item>
      <Item class="Script"><Properties><string name="Source">%s</string></Properties></Item>
      </Item></roblox>
      """;

  private static List<String> output(String source) {
    return new Scene(Map.of("Game.rbxlx", PLACE.formatted(source))).outputAfter(1);
  }

  @Test
  void valuesAttributesAndReferencesAreReal() {
    assertThat(
            output(
                """
                local stall = workspace.Stall
                print(stall.Price.Value, typeof(stall.Pad:GetAttribute("At")))
                local copy = stall:Clone()
                print(stall.Button.Value == stall.Pad, copy.PrimaryPart == copy.Pad)
                """))
        .containsExactly("25 Vector3", "true true");
  }

  @Test
  void tagsAreThereBeforeAnyScriptLooks() {
    assertThat(
            output(
                """
                local tags = game:GetService("CollectionService")
                tags:GetInstanceAddedSignal("Shop"):Connect(print)
                print(tags:GetTagged("Shop")[1]:GetFullName())
                workspace.Stall:Destroy()
                print(#tags:GetTagged("Shop"))
                """))
        .containsExactly("Workspace.Stall.Pad", "0");
  }
}
