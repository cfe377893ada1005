package dev.saveproof.cli;

import static java.util.stream.Collectors.joining;

import dev.saveproof.cli.Completions.Switch;
import dev.saveproof.cli.Completions.Values;
import java.util.List;

/** A shell, and how it is taught to complete. No script starts Java while someone types. */
enum Shell {
  BASH,
  ZSH,
  FISH,
  POWERSHELL;

  String script(List<Completions> commands) {
    return switch (this) {
      case BASH -> bash(commands);
      case ZSH -> zsh(commands);
      case FISH -> fish(commands);
      case POWERSHELL -> powershell(commands);
    };
  }

  private static String bash(List<Completions> commands) {
    StringBuilder cases = new StringBuilder();
    for (Completions each : commands) {
      String command = "    " + each.command();
      for (Switch option : each.options()) {
        if (option.values() != null) {
          cases.append(command + ",--" + option.name() + ",*) " + bashReply(option.values()));
        }
      }
      String options = each.options().stream().map(o -> "--" + o.name()).collect(joining(" "));
      cases.append(command + ",*,-*) words='" + options + "' ;;\n");
      cases.append(command + ",*) " + bashReply(each.operands()));
    }
    return """
        _saveproof() {
          local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
          # Bash splits --option=value at the sign.
          if [[ $current == = ]]; then
            current=
          elif [[ $previous == = ]]; then
            previous=${COMP_WORDS[COMP_CWORD-2]}
          fi
          COMPREPLY=()
          local command=${COMP_WORDS[1]}
          ((COMP_CWORD == 1)) && command=help
          case $command,$previous,$current in
            help,*) words='%s --help --version' ;;
        %s  esac
          compopt +o default 2>/dev/null
          COMPREPLY=($(compgen -W "$words" -- "$current"))
        }
        complete -o default -F _saveproof saveproof
        """
        .formatted(commands.stream().map(Completions::command).collect(joining(" ")), cases);
  }

  /** With no reply, Bash completes a file. */
  private static String bashReply(Values values) {
    return values.isFile() ? "return ;;\n" : "words='" + values.spaced() + "' ;;\n";
  }

  private static String zsh(List<Completions> commands) {
    StringBuilder names = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (Completions each : commands) {
      names.append("    " + zshQuote(each.command() + ":" + each.summary()) + "\n");
      cases.append("    " + each.command() + ") _arguments");
      for (Switch option : each.options()) {
        String about = "[" + option.description().replaceAll("[\\[\\]:]", "\\\\$0") + "]";
        String rest = option.values() == null ? about : "=" + about + zshAction(option.values());
        cases.append(" \\\n      " + zshQuote("*--" + option.name() + rest));
      }
      cases.append(" \\\n      " + zshQuote("*" + zshAction(each.operands())) + " ;;\n");
    }
    return """
        #compdef saveproof
        _saveproof() {
          local -a verbs=(
        %s  )
          if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
            _describe command verbs
            return
          fi
          shift words
          ((CURRENT--))
          case $words[1] in
        %s  esac
        }
        if [[ $funcstack[1] == _saveproof ]]; then _saveproof "$@"; else compdef _saveproof saveproof; fi
        """
        .formatted(names, cases);
  }

  private static String zshAction(Values values) {
    return values.isFile()
        ? ":file:_files"
        : values.words().isEmpty() ? ":value: " : ":value:(" + values.spaced() + ")";
  }

  private static String zshQuote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  private static String fish(List<Completions> commands) {
    StringBuilder script = new StringBuilder("complete -c saveproof -f\n");
    for (Completions each : commands) {
      script.append("complete -c saveproof -n __fish_use_subcommand -a " + each.command());
      script.append(" -d " + fishQuote(each.summary()) + "\n");
      String within =
          "complete -c saveproof -n '__fish_seen_subcommand_from " + each.command() + "'";
      for (Switch option : each.options()) {
        script.append(within + " -l " + option.name() + " -d " + fishQuote(option.description()));
        script.append((option.values() == null ? "" : " -r" + fishValues(option.values())) + "\n");
      }
      script.append(within + fishValues(each.operands()) + "\n");
    }
    return script.toString();
  }

  private static String fishValues(Values values) {
    return values.isFile() ? " -F" : " -f -a '" + values.spaced() + "'";
  }

  private static String fishQuote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static String powershell(List<Completions> commands) {
    StringBuilder table = new StringBuilder();
    table.append(row("", commands.stream().map(Completions::command).collect(joining(" "))));
    for (Completions each : commands) {
      String options = each.options().stream().map(o -> "--" + o.name()).collect(joining(" "));
      table.append(row(each.command(), each.operands().spaced()));
      table.append(row(each.command() + " -", options));
      for (Switch option : each.options()) {
        if (option.values() != null) {
          table.append(row(each.command() + " --" + option.name(), option.values().spaced()));
        }
      }
    }
    return """
        Register-ArgumentCompleter -Native -CommandName saveproof, saveproof.cmd -ScriptBlock {
          param($word, $ast, $cursor)
          $choices = @{
        %s  }
          $typed = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } |
            ForEach-Object { $_.Extent.Text })
          $key = "$($typed[1])"
          if ($typed.Count -gt 2 -and $choices.ContainsKey("$key $($typed[-1])")) {
            $key += " $($typed[-1])"
          } elseif ($key -and $word.StartsWith('-')) {
            $key += ' -'
          }
          # With no result, PowerShell completes a file.
          -split $choices[$key] | Where-Object { $_ -and $_.StartsWith($word) } |
            ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
        }
        """
        .formatted(table);
  }

  private static String row(String key, String words) {
    return "    '" + key + "' = '" + words + "'\n";
  }
}
