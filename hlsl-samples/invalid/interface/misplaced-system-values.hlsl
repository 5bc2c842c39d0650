// -T ps_6_0
void main(float depth : SV_Depth, uint vertex : SV_VertexID, uint view : SV_ViewID) {}
