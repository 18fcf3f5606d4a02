<ROUGE-EVAL version="1.55">
  <EVAL ID="1">
    <PEER-ROOT>files</PEER-ROOT>
    <MODEL-ROOT>files</MODEL-ROOT>
    <INPUT-FORMAT TYPE="SPL"/>
    <PEERS>
      <P ID="careful">1.careful.txt</P>
      <P ID="hasty">1.hasty.txt</P>
    </PEERS>
    <MODELS>
      <M ID="A">1.reference.txt</M>
    </MODELS>
  </EVAL>
  <EVAL ID="2">
    <PEER-ROOT>files</PEER-ROOT>
    <MODEL-ROOT>files</MODEL-ROOT>
    <INPUT-FORMAT TYPE="SPL"/>
    <PEERS>
      <P ID="careful">2.careful.txt</P>
      <P ID="hasty">2.hasty.txt</P>
    </PEERS>
    <MODELS>
      <M ID="A">2.reference.txt</M>
    </MODELS>
  </EVAL>
  <EVAL ID="3">
    <PEER-ROOT>files</PEER-ROOT>
    <MODEL-ROOT>files</MODEL-ROOT>
    <INPUT-FORMAT TYPE="SPL"/>
    <PEERS>
      <P ID="careful">3.careful.txt</P>
      <P ID="hasty">3.hasty.txt</P>
    </PEERS>
    <MODELS>
      <M ID="A">3.reference.txt</M>
    </MODELS>
  </EVAL>
</ROUGE-EVAL>
