<script>
  import "mote-scene";

  let speed = $state(16);
</script>

<mote-scene mode="flow" {speed}></mote-scene>
<button onclick={() => (speed += 1)}>Faster</button>
